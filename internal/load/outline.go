package load

import "bytes"

// outline returns src without its comments, function bodies and the elements
// of its composite literals, none of which change what a package declares.
// Skipping them byte by byte is many times cheaper than parsing them. It calls
// qualifier for each name that is left and is followed by a dot.
//
// The result overwrites src. Lines are not kept.
func outline(src []byte, qualifier func(name []byte)) []byte {
	out := src[:0]
	var word []byte         // the last token, if it was a word
	countsElements := false // after [...], the elements give the array its length
	for i := 0; i < len(src); {
		c, end := src[i], i+1
		switch {
		case isComment(src, i):
			end = skipComment(src, i)
			if bytes.IndexByte(src[i:end], '\n') >= 0 {
				out = append(out, '\n')
			} else {
				out = append(out, ' ')
			}
		case c == ' ' || c == '\t' || c == '\n' || c == '\r':
			if len(out) == 0 || out[len(out)-1] != '\n' && out[len(out)-1] != c {
				out = append(out, c)
			}
		case isWordByte(c):
			for end < len(src) && isWordByte(src[end]) {
				end++
			}
			out = append(out, src[i:end]...)
			word = out[len(out)-(end-i):]
		case c == '{' && string(word) != "struct" && string(word) != "interface":
			out, word = append(out, '{'), nil
			if !countsElements {
				end = closingBrace(src, end)
			}
			countsElements = false
		default:
			if c == '.' && word != nil {
				qualifier(word)
			}
			if isQuote(c) {
				end = skipQuoted(src, i)
			}
			countsElements = countsElements || c == ']' && bytes.HasSuffix(bytes.TrimSpace(out), []byte("..."))
			out, word = append(out, src[i:end]...), nil
		}
		i = end
	}
	return out
}

// closingBrace returns the offset of the brace that closes the one before src[i].
func closingBrace(src []byte, i int) int {
	for depth := 1; i < len(src); {
		switch c := src[i]; {
		case !significant[c]:
			i++
		case isQuote(c):
			i = skipQuoted(src, i)
		case isComment(src, i):
			i = skipComment(src, i)
		case c == '{':
			depth, i = depth+1, i+1
		case c == '}':
			if depth--; depth == 0 {
				return i
			}
			i++
		default:
			i++
		}
	}
	return len(src)
}

var significant = [256]bool{'{': true, '}': true, '/': true, '"': true, '\'': true, '`': true}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

func isComment(src []byte, i int) bool {
	return src[i] == '/' && i+1 < len(src) && (src[i+1] == '/' || src[i+1] == '*')
}

// skipComment returns the offset after the comment at src[i], and after its line for a line comment.
func skipComment(src []byte, i int) int {
	terminator := "\n"
	if src[i+1] == '*' {
		terminator = "*/"
	}
	if length := bytes.Index(src[i+2:], []byte(terminator)); length >= 0 {
		return i + 2 + length + len(terminator)
	}
	return len(src)
}

// skipQuoted returns the offset after the string or rune literal at src[i].
func skipQuoted(src []byte, i int) int {
	quote := src[i]
	for i++; i < len(src) && src[i] != quote; i++ {
		if src[i] == '\\' && quote != '`' {
			i++
		}
	}
	return min(i+1, len(src))
}
