"""Run programs under Pulumi's mocks and record what they send.

Usage: python run.py JOBS [SDK_FOLDER...]

Each program runs in a fork of this process, which has already imported the runtime and
the SDKs. Its verdict is written beside its main file.
"""

import asyncio
import contextlib
import importlib
import json
import multiprocessing
import os
import pkgutil
import runpy
import sys
import traceback
from pathlib import Path
from typing import Any, TypedDict

import pulumi
from google.protobuf.json_format import MessageToDict
from pulumi.runtime import mocks, settings, stack


class Setting(TypedDict):
    name: str
    text: str
    secret: bool


class Mock(TypedDict):
    type: str
    name: str
    id: str
    outputs: dict[str, Any] | None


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
        for answer in self.answers:
            if (answer["type"], answer["name"]) == (args.token, ""):
                return answer["outputs"] or {}
        raise LookupError(f"there is no mock for {args.token}")


def logical_names(urns: list[str]) -> list[str]:
    return [urn.split("::", 3)[3] for urn in urns]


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
            self.verdict["resources"].append(
                {
                    "type": request.type,
                    "name": request.name,
                    "inputs": MessageToDict(request.object),
                    "dependsOn": logical_names(request.dependencies),
                    "protect": request.protect,
                    "ignoreChanges": list(request.ignoreChanges),
                    "deleteBeforeReplace": request.deleteBeforeReplace,
                    "importId": request.importId,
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
            }
        )
        return super().ReadResource(request)

    def Invoke(self, request: Any) -> Any:
        self.verdict["lookups"].append(
            {"type": request.tok, "inputs": MessageToDict(request.args)}
        )
        return super().Invoke(request)

    def RegisterResourceOutputs(self, request: Any) -> Any:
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


def write_verdict(job: Job, verdict: dict[str, Any]) -> None:
    Path(job["main"] + ".json").write_text(json.dumps(verdict))


def run(job: Job) -> None:
    recorder = Recorder(job)
    os.chdir(Path(job["main"]).parent)
    try:
        asyncio.new_event_loop().run_until_complete(deploy(job, recorder))
    except Exception:
        recorder.verdict.update(failed="run", message=traceback.format_exc(limit=-4))
    write_verdict(job, recorder.verdict)


def preload(folders: list[str]) -> None:
    sys.path.extend(folders)
    # A module that does not import fails again in each program that needs it.
    for module in pkgutil.walk_packages(folders, onerror=lambda name: None):
        with contextlib.suppress(Exception):
            # SDKs load a module only when something reads from it.
            hasattr(importlib.import_module(module.name), "__all__")


def main() -> None:
    jobs: list[Job] = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    preload(sys.argv[2:])
    for job in jobs:
        child = multiprocessing.get_context("fork").Process(target=run, args=(job,))
        child.start()
        child.join(timeout=900)
        if child.exitcode != 0:
            child.kill()
            write_verdict(job, {"failed": "run", "message": "it crashed or hung"})


if __name__ == "__main__":
    main()
