name: functions
runtime: yaml
config:
  csv: {type: string, default: "a,é 👩‍👩‍👧,,<b>"}
  comma: {type: string, default: ","}
  position: {type: integer, default: 1}
  hidden: {type: string, secret: true}
variables:
  parts:
    fn::split: ["${comma}", "${csv}"]
  count:
    fn::length: ${parts}
  sealed:
    fn::secret: {user: u, ports: [1, 2]}
resources:
  pet:
    type: random:RandomPet
    name: my-pet
    properties:
      separator:
        fn::select: [0, "${parts}"]
      length: ${count}
outputs:
  parts: ${parts}
  letters: {fn::split: ["", "aé"]}
  nothingSplit: {fn::split: [",", ""]}
  inText: ${parts[1]} of ${count}
  selected: {fn::select: ["${position}", "${parts}"]}
  selectedObject: {fn::select: [1, [{a: 1}, {b: [true]}]]}
  joined: {fn::join: ["${comma}${comma}", "${parts}"]}
  joinedByNull: {fn::join: [null, [a, b]]}
  encoded: {fn::toBase64: "${csv}"}
  decoded: {fn::fromBase64: w6k9Cg==}
  encodedOutput: {fn::toBase64: "${pet.separator}"}
  lengths: [{fn::length: "${csv}"}, {fn::length: {a: 1, b: 2}}, {fn::length: []}]
  digest: {fn::sha1: "${csv}"}
  document: {fn::toJSON: {b: "${parts}", a: {fn::length: abc}}}
  text: {fn::readFile: data.txt}
  bytes: {fn::filebase64: data.txt}
  bytesDigest: {fn::filebase64sha256: data.txt}
  none: [{fn::singleOrNone: []}]
  single: {fn::singleOrNone: {fn::split: [",", a]}}
  sealed: ${sealed}
  sealedPart: ${sealed.ports[1]}
  sealedText: {fn::toBase64: "${hidden}"}
  revealed: {fn::unsecret: "${hidden}"}
  revealedDigest: {fn::unsecret: {fn::sha1: "${hidden}"}}
  neverHidden: {fn::unsecret: "${comma}"}
  name: {fn::pulumiResourceName: "${pet}"}
  token: {fn::toBase64: {fn::pulumiResourceType: "${pet}"}}
