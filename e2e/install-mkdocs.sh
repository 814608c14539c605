#!/bin/sh
# Puts MkDocs into the folder $1, for the test that builds a site with a playground in it.
set -eu

version=1.6.1
venv=$1/mkdocs

if ! "$venv/bin/mkdocs" --version 2>/dev/null | grep -q "version $version"; then
	python3 -m venv "$venv"
	"$venv/bin/pip" install --quiet --disable-pip-version-check "mkdocs==$version"
fi
