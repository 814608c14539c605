name: assets-and-archives
runtime: yaml
description: Every kind of asset and archive.
config:
  word:
    type: string
resources:
  local:
    type: shapes:Files
    properties:
      source: {fn::fileAsset: ./index.html}
      code: {fn::fileArchive: ./site}
      sources:
        - fn::stringAsset: "line $${one}\nline two\n"
        - fn::stringAsset: Hello, ${word}
        - fn::remoteAsset: https://example.com/a.txt
      sourcesByName:
        bundle: {fn::remoteArchive: https://example.com/a.zip}
  assembled:
    type: shapes:Files
    properties:
      source: {fn::fileArchive: ./site.zip}
      code:
        fn::assetArchive:
          index.js: {fn::stringAsset: exports.ok = true}
          lib: {fn::fileArchive: ./lib}
          nested:
            fn::assetArchive:
              a b.txt: {fn::fileAsset: ./a.txt}
