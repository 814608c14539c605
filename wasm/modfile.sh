#!/bin/sh
# Writes FOLDER/go.mod, which the browser's module is built with.
#
# templ keeps its HTTP handlers in the package that renders, and Go links the start-up code of all that a package
# imports. So every visitor would download TLS and its ciphers. This go.mod is the project's own, but for a copy of the same
# templ in which the imports of net/http, html/template and html name wasm/standin.
# The copy also has templ's development mode switched off, which would link the file system.
set -eu
go=${GO:-go}
folder=$1
templ=github.com/a-h/templ

$go mod download $templ
from=$($go list -m -f '{{.Dir}}' $templ)
rm -rf "$folder/templ"
$go list -deps -f '{{$dir := .Dir}}{{range .GoFiles}}{{$dir}}/{{println .}}{{end}}{{range .EmbedFiles}}{{$dir}}/{{println .}}{{end}}' $templ/runtime |
	grep -F "$from/" | while read -r file; do
	copy=$folder/templ/${file#"$from/"}
	mkdir -p "$(dirname "$copy")"
	sed -E -e 's#^([[:space:]]*)"(net/(http)|html/(template)|(html))"$#\1\3\4\5 "formwork/wasm/standin"#' -e 's#^var developmentMode = .*#const developmentMode = false#' "$file" >"$copy"
done
cat "$from/go.mod" >"$folder/templ/go.mod"
cp go.mod go.sum "$folder"
$go mod edit -replace "$templ=./$folder/templ" "$folder/go.mod"
