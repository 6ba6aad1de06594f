exclude:
  - legacy
libraries:
  - {package: example.com/hosts/inhouse, func: Runner.Launch, role: launcher, task: 2}
