name: collections-nested
runtime: yaml
description: Lists and maps inside each other.
resources:
  nested:
    type: shapes:Collections
    properties:
      texts: [only]
      counts: {a: 1}
      ratios: {a: 1, b: 0.5}
      flags: {a: true, b: false}
      rows: [[a, b], [c]]
      matrix: [[1, 0.5], [0]]
      groups: {admins: [ann, bob], guests: [cy]}
      records: [{a: b}, {c: d}]
      tables: {outer: {inner: value}}
      objects: [{name: a}, {name: b}]
      objectsByName: {first: {name: a}}
      objectGroups: {all: [{name: a}]}
      objectRows: [[{name: a}]]
  wide:
    type: shapes:Collections
    properties:
      labels:
        k1: v1
        k2: v2
        k3: v3
        k4: v4
        k5: v5
        k6: v6
        k7: v7
        k8: v8
        k9: v9
        k10: v10
        k11: v11
        k12: v12
