name: sdk-keyword-members
runtime: yaml
description: Members that are keywords, as inputs and as outputs.
resources:
  keywords:
    type: names:Keywords
    properties:
      class: class value
      default: default value
      from: from value
      lambda: lambda value
      global: global value
      import: import value
      package: package value
      type: type value
      func: func value
      namespace: namespace value
      public: public value
      in: in value
      is: is value
      elementType: elementType value
      nested:
        class: class value
        default: default value
        from: from value
        lambda: lambda value
        global: global value
        import: import value
        package: package value
        type: type value
        func: func value
        namespace: namespace value
        public: public value
        in: in value
        is: is value
        elementType: elementType value
outputs:
  classOutput: ${keywords.class}
  lambdaOutput: ${keywords.lambda}
  defaultOutput: ${keywords.default}
  elementTypeOutput: ${keywords.elementType}
  fromField: ${keywords.nested.from}
  classField: ${keywords.nested.class}
  elementTypeField: ${keywords.nested.elementType}
