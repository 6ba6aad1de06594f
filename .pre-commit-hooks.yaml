- id: poolvet
  name: poolvet
  description: Checks that load cannot start goroutines, or queue work, without limit.
  entry: poolvet
  language: golang
  files: '(\.go|(^|/)go\.(mod|work)|(^|/)\.poolvet[^/]*\.ya?ml)$'
  # A change to one file can cause a finding in another package.
  pass_filenames: false
