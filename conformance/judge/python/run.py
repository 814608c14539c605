"""Run programs under Pulumi's mocks and record what they send.

Usage: python run.py JOBS [SDK_FOLDER...]

Programs share a process, as an SDK takes seconds to import, and each has a context of
its own. After one that fails, the rest get a new process. A program's verdict is
written beside its main file.
"""

import asyncio
import contextvars
import json
import multiprocessing
import os
import runpy
import signal
import sys
import traceback
from pathlib import Path
from typing import Any, TypedDict

import pulumi
from google.protobuf.json_format import MessageToDict
from pulumi.runtime import mocks, rpc, settings, stack


class Setting(TypedDict):
    name: str
    text: str
    secret: bool


class File(TypedDict):
    name: str
    text: str


class Mock(TypedDict):
    type: str
    name: str
    id: str
    outputs: dict[str, Any] | None
    arguments: list[str] | None
    writes: list[File] | None


class Job(TypedDict):
    main: str
    project: str
    stack: str
    config: list[Setting] | None
    mocks: list[Mock] | None


class Provider(pulumi.runtime.Mocks):
    def __init__(self, answers: list[Mock]) -> None:
        self.answers = answers

    def new_resource(self, args: mocks.MockResourceArgs) -> tuple[str, dict[str, Any]]:
        for answer in self.answers:
            if (answer["type"], answer["name"]) == (args.typ, args.name):
                return answer["id"], answer["outputs"] or {}
        return "id", {}

    def call(self, args: mocks.MockCallArgs) -> Any:
        fitting = [a for a in self.answers if (a["type"], a["name"]) == (args.token, "")]
        if not fitting:
            raise LookupError(f"there is no mock for {args.token}")
        asked = leaves("", args.args)
        answer = min(fitting, key=lambda a: len(asked ^ set(a["arguments"] or [])))
        for file in answer["writes"] or []:
            Path(file["name"]).parent.mkdir(parents=True, exist_ok=True)
            Path(file["name"]).write_text(file["text"], encoding="utf-8")
        return answer["outputs"] or {}


def leaves(key: str, value: Any) -> set[str]:
    """Spell a value as judge.Leaves does."""
    if rpc.is_rpc_secret(value):
        return leaves(key, value["value"])
    if isinstance(value, dict):
        return {leaf for name, part in value.items() for leaf in leaves(name, part)}
    if isinstance(value, list):
        return {leaf for item in value for leaf in leaves(key, item)}
    if isinstance(value, bool):
        return {f"{key}={json.dumps(value)}"}
    if isinstance(value, float):
        return {f"{key}={int(value)}"}
    return set() if value is None else {f"{key}={value}"}


def logical_names(urns: list[str]) -> list[str]:
    return [urn.split("::", 3)[3] for urn in urns]


def provider_name(reference: str) -> str:
    """A provider's reference is its URN and then its ID."""
    return "::".join(reference.split("::")[3:-1])


def parent_name(urn: str) -> str:
    return "" if "::pulumi:pulumi:Stack::" in urn else "::".join(urn.split("::")[3:])


class Recorder(mocks.MockMonitor):
    """Mocks are handed decoded values, so what was sent is read off the requests."""

    def __init__(self, job: Job) -> None:
        super().__init__(Provider(job["mocks"] or []))
        self.job = job
        self.verdict: dict[str, Any] = {"resources": [], "lookups": []}

    def make_urn(self, parent: str, type_: str, name: str) -> str:
        # Unlike the mocks, the engine leaves the stack's type out of its children's URNs.
        return f"urn:pulumi:{self.job['stack']}::{self.job['project']}::{type_}::{name}"

    def RegisterResource(self, request: Any) -> Any:
        if request.type != "pulumi:pulumi:Stack":
            timeouts = request.customTimeouts
            self.verdict["resources"].append(
                {
                    "type": request.type,
                    "name": request.name,
                    "inputs": MessageToDict(request.object),
                    "dependsOn": logical_names(request.dependencies),
                    "dependencyUrns": list(request.dependencies),
                    "protect": request.protect,
                    "ignoreChanges": list(request.ignoreChanges),
                    "deleteBeforeReplace": request.deleteBeforeReplace,
                    "importId": request.importId,
                    "provider": provider_name(request.provider),
                    "parent": parent_name(request.parent),
                    "timeouts": [
                        timeouts.create,
                        timeouts.update,
                        timeouts.delete,
                        timeouts.read,
                    ],
                    "retainOnDelete": request.retainOnDelete,
                    "aliases": [alias.spec.name for alias in request.aliases],
                    "version": request.version,
                }
            )
        return super().RegisterResource(request)

    def ReadResource(self, request: Any) -> Any:
        self.verdict["resources"].append(
            {
                "type": request.type,
                "name": request.name,
                "inputs": MessageToDict(request.properties),
                "dependsOn": logical_names(request.dependencies),
                "existingId": request.id,
                "provider": provider_name(request.provider),
                "parent": parent_name(request.parent),
            }
        )
        return super().ReadResource(request)

    def Invoke(self, request: Any) -> Any:
        self.verdict["lookups"].append(
            {
                "type": request.tok,
                "inputs": MessageToDict(request.args),
                "provider": provider_name(request.provider),
            }
        )
        return super().Invoke(request)

    def RegisterResourceOutputs(self, request: Any) -> Any:
        if not parent_name(request.urn):
            self.verdict["outputs"] = MessageToDict(request.outputs)
        return super().RegisterResourceOutputs(request)


async def deploy(job: Job, recorder: Recorder) -> None:
    # set_mocks would also start and finish an empty stack, which has no room for outputs.
    settings.configure(
        mocks.MockSettings(
            monitor=recorder,
            engine=mocks.MockEngine(None),
            project=job["project"],
            stack=job["stack"],
            dry_run=False,
        )
    )

    def key(setting: Setting) -> str:
        return f"{job['project']}:{setting['name']}"

    config = job["config"] or []
    pulumi.runtime.set_all_config(
        {key(setting): setting["text"] for setting in config},
        [key(setting) for setting in config if setting["secret"]],
    )

    def program() -> None:
        runpy.run_path(job["main"], run_name="__main__")

    await stack.run_in_stack(program)


def verdict_file(job: Job) -> Path:
    return Path(job["main"] + ".json")


def run_until_failure(jobs: list[Job]) -> None:
    for job in jobs:
        signal.alarm(900)
        recorder = Recorder(job)
        folder = Path(job["main"]).parent
        os.chdir(folder)
        sys.path.insert(0, str(folder))
        try:
            contextvars.Context().run(asyncio.run, deploy(job, recorder))
        except Exception:
            message = traceback.format_exc(limit=-4)
            recorder.verdict.update(failed="run", message=message)
        sys.path.remove(str(folder))
        # The next program has modules of its own under the same names.
        for name in list(sys.modules):
            if name.split(".")[0] in ("helpers", "components"):
                del sys.modules[name]
        verdict_file(job).write_text(json.dumps(recorder.verdict))
        if "failed" in recorder.verdict:
            return


def main() -> None:
    jobs: list[Job] = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    sys.path.extend(sys.argv[2:])
    while jobs:
        forks = multiprocessing.get_context("fork")
        child = forks.Process(target=run_until_failure, args=(jobs,))
        child.start()
        child.join()
        jobs = [job for job in jobs if not verdict_file(job).exists()]
        if jobs and child.exitcode != 0:
            crash = {"failed": "run", "message": "it crashed or hung"}
            verdict_file(jobs.pop(0)).write_text(json.dumps(crash))


if __name__ == "__main__":
    main()
