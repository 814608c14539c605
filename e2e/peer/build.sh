#!/bin/sh
# Bundles form.cjs into the folder $1, for the benchmark of typing.
set -eu

folder=$1/peer
npm install --no-audit --no-fund --no-update-notifier --ignore-scripts --prefix "$folder" \
	react@19.2.0 react-dom@19.2.0 @rjsf/core@6.11.0 @rjsf/utils@6.11.0 @rjsf/validator-ajv8@6.11.0 esbuild@0.27.0
NODE_PATH=$folder/node_modules "$folder/node_modules/.bin/esbuild" "$(dirname "$0")/form.cjs" \
	--bundle --minify --define:process.env.NODE_ENV='"production"' --log-level=warning --outfile="$folder/form.js"
