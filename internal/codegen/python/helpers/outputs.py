from collections.abc import Mapping, Sequence
from typing import Any

import pulumi


# helper: gather
def gather(inputs: Sequence[pulumi.Input[Any]]) -> pulumi.Output[list[Any]]:
    """Do as Output.all does, but without turning the SDK's objects into dicts."""

    def wrap(value: Any) -> Any:
        return lambda: value

    wrapped = [
        each.apply(wrap) if isinstance(each, pulumi.Output) else wrap(each)
        for each in inputs
    ]
    return pulumi.Output.all(*wrapped).apply(lambda known: [each() for each in known])


# helper: gather_map
def gather_map(
    inputs: Mapping[str, pulumi.Input[Any]],
) -> pulumi.Output[dict[str, Any]]:
    return gather(list(inputs.values())).apply(lambda known: dict(zip(inputs, known)))


# helper: as_output
def as_output(value: pulumi.Input[Any]) -> pulumi.Output[Any]:
    return gather([value])[0]


# helper: as_secret
def as_secret(value: pulumi.Input[Any]) -> pulumi.Output[Any]:
    return gather([value, pulumi.Output.secret(True)])[0]
