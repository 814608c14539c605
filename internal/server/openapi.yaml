openapi: 3.0.3
info:
  title: Formwork
  version: "1"
  description: Checks infrastructure code and writes it in another language. The server keeps nothing.
servers:
  - url: ../..
paths:
  /api/v1/check:
    post:
      operationId: check
      summary: Lists a project's problems.
      requestBody: {$ref: "#/components/requestBodies/File"}
      responses:
        "200": {$ref: "#/components/responses/Checked"}
        "400": {$ref: "#/components/responses/WrongCall"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Unreadable"}
        "429": {$ref: "#/components/responses/TooMany"}
  /api/v1/generate:
    post:
      operationId: generate
      summary: Returns the files of a runnable project.
      parameters: [{$ref: "#/components/parameters/Target"}, {$ref: "#/components/parameters/Rewrite"}]
      requestBody: {$ref: "#/components/requestBodies/File"}
      responses:
        "200":
          description: What could be generated, also for a project with errors.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [files, diagnostics]
                properties:
                  files:
                    description: The first is the main source file. A project's own files are in the order of their names.
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [name, text]
                      properties:
                        name: {type: string, description: A relative path with forward slashes.}
                        text: {type: string}
                  diagnostics: {$ref: "#/components/schemas/Diagnostics"}
        "400": {$ref: "#/components/responses/WrongCall"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Unreadable"}
        "429": {$ref: "#/components/responses/TooMany"}
  /api/v1/export:
    post:
      operationId: export
      summary: Returns the same files as a zip, with PROBLEMS.txt if the target has errors of its own.
      parameters: [{$ref: "#/components/parameters/Target"}, {$ref: "#/components/parameters/Rewrite"}]
      requestBody: {$ref: "#/components/requestBodies/File"}
      responses:
        "200":
          description: One folder, named after the project.
          content:
            application/zip:
              schema: {type: string, format: binary}
        "400": {$ref: "#/components/responses/WrongCall"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Unreadable"}
        "429": {$ref: "#/components/responses/TooMany"}
  /api/v1/openapi.yaml:
    get:
      operationId: describe
      summary: Returns this description.
      responses:
        "200":
          description: OpenAPI 3.0.
          content:
            application/yaml:
              schema: {type: object}
        "429": {$ref: "#/components/responses/TooMany"}
components:
  parameters:
    Target:
      name: target
      in: query
      required: true
      schema:
        type: string
        enum: [yaml, typescript, python, go, csharp, java, hcl, infra-manager]
    Rewrite:
      name: rewrite
      in: query
      description: Writes the code anew also where the target is the body's own language. Otherwise the code is then the body's own files.
      schema: {type: boolean, default: false}
  requestBodies:
    File:
      description: A Formwork project, Pulumi YAML, one Terraform file or an Infrastructure Manager deployment. The content tells which.
      required: true
      content:
        "*/*":
          schema: {type: string, format: binary}
  responses:
    Checked:
      description: The file was read. It may have errors.
      content: &diagnostics
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [diagnostics]
            properties:
              diagnostics: {$ref: "#/components/schemas/Diagnostics"}
    WrongCall:
      description: The target is wrong, or the body ended early.
      content: *diagnostics
    TooLarge:
      description: The body is larger than 5 MB.
      content: *diagnostics
    Unreadable:
      description: The body cannot be read, is past a limit, or gives an export that would lack a resource or a block, or have no files.
      content: *diagnostics
    TooMany:
      description: The client is past the server's rate limit. Retry-After says for how long.
      content: *diagnostics
  schemas:
    Diagnostics:
      type: array
      items:
        type: object
        additionalProperties: false
        required: [severity, message, path, place, line, column]
        properties:
          severity: {type: string, enum: [error, warning]}
          message: {type: string}
          path: {type: string, description: "The place in the project file, as in resources[2].inputs.location."}
          place: {type: string, description: "The same by name, as in worker.location."}
          line: {type: integer, description: "From 1, or 0 where the problem is not in the body."}
          column: {type: integer, description: "From 1, in characters."}
          gap: {type: string, enum: [unknown-type, undecided-rule], description: Set for a warning that stands for a check which could not be made.}
