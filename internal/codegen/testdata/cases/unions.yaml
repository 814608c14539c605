name: unions
runtime: yaml
description: Each union takes the member that its value is meant as.
resources:
  first:
    type: shapes:Unions
    properties:
      pet: {kind: cat, lives: 9}
      pets: [{kind: dog, name: Rex, goodBoy: true}, {kind: cat, name: Tom}]
      figure: {radius: 1}
      figuresByName: {round: {radius: 0.5}, boxy: {sideLength: 2}}
      textOrLabel: text
      countOrText: 80
      textOrTexts: one
      animal: {kind: fish, name: Wanda}
  second:
    type: shapes:Unions
    properties:
      pet: {kind: dog, name: Rex}
      figure: {sideLength: 2}
      textOrLabel: {name: label}
      countOrText: "80"
      animal: {kind: cat}
