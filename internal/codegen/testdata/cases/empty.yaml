name: empty
runtime: yaml
description: A project with nothing in it still runs.
