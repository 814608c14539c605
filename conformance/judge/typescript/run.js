// Runs compiled programs under Pulumi's mocks, one after another, and records what they send.
// Usage: node run.js JOBS VERDICTS
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");

/**
 * @typedef {object} Job
 * @property {string} dir
 * @property {string} project
 * @property {string} stack
 * @property {{name: string, text: string, secret: boolean}[] | null} config
 * @property {Mock[] | null} mocks
 *
 * @typedef {object} Mock
 * @property {string} type
 * @property {string} name
 * @property {string} id
 * @property {object | null} outputs
 * @property {string[] | null} arguments
 * @property {{name: string, text: string}[] | null} writes
 *
 * @typedef {object} Verdict
 * @property {string} [failed]
 * @property {string} [message]
 * @property {object[]} resources
 * @property {object[]} lookups
 * @property {unknown} [outputs]
 */

/** @type {Job[]} */
const jobs = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const verdictsFile = path.resolve(process.argv[3]);
// The programs' own copy of the runtime is the one that has to be mocked.
const load = createRequire(path.join(jobs[0].dir, "index.js"));
/** @type {typeof import("@pulumi/pulumi")} */
const { runtime } = load("@pulumi/pulumi");
/** @type {typeof import("@pulumi/pulumi/runtime/mocks")} */
const { MockMonitor } = load("@pulumi/pulumi/runtime/mocks");
/** @type {{withLocalStorage(body: () => Promise<void>): Promise<void>}} */
const state = load("@pulumi/pulumi/runtime/state");

/** @type {{CallbackServer: {prototype: {registerTransform(transform: import("@pulumi/pulumi").ResourceTransform): Promise<object>}}}} */
const { CallbackServer } = load("@pulumi/pulumi/runtime/callbacks");
/** @type {typeof import("@pulumi/pulumi/proto/callback_pb")} */
const { Callback } = load("@pulumi/pulumi/proto/callback_pb");
/** @type {typeof import("google-protobuf/google/protobuf/struct_pb")} */
const { Struct } = createRequire(load.resolve("@pulumi/pulumi"))(
  "google-protobuf/google/protobuf/struct_pb",
);

/** @type {Verdict[]} */
const verdicts = [];
const current = () => verdicts[verdicts.length - 1];

/** @param {unknown} error */
function fail(error) {
  current().failed = "run";
  current().message ??= String(error instanceof Error ? error.stack : error);
}

/**
 * Leaves out the runtime's own marks on assets and archives, which the engine ignores.
 * @param {{toJavaScript(): unknown}} struct
 * @returns {unknown}
 */
function decode(struct) {
  const marks = ["__pulumiAsset", "__pulumiArchive"];
  return JSON.parse(JSON.stringify(struct.toJavaScript()), (key, value) =>
    marks.includes(key) ? undefined : value,
  );
}

/** @param {string[]} urns */
function logicalNames(urns) {
  return urns.map((urn) => urn.split("::").slice(3).join("::"));
}

/**
 * A provider's reference is its URN and then its ID.
 * @param {string} reference
 */
function providerName(reference) {
  return reference.split("::").slice(3, -1).join("::");
}

/** @param {string} urn */
function parentName(urn) {
  return urn.includes("::pulumi:pulumi:Stack::") ? "" : logicalNames([urn])[0];
}

// Mocks are handed decoded values, so what was sent is read off the monitor's requests.
/** @type {import("@pulumi/pulumi/runtime/mocks").MockMonitor} */
const monitor = MockMonitor.prototype;
const { invoke, readResource, registerResource } = monitor;
// Unlike the mocks, the engine leaves the stack's type out of its children's URNs.
monitor["newUrn"] = (
  /** @type {string} */ _parent,
  /** @type {string} */ type,
  /** @type {string} */ name,
) => {
  const { stack, project } = jobs[verdicts.length - 1];
  return `urn:pulumi:${stack}::${project}::${type}::${name}`;
};
// The mocks run no transforms. This runs a resource's own, which is what the test on the real engine shows to happen.
/** @type {import("@pulumi/pulumi").ResourceTransform[]} */
const transforms = [];
CallbackServer.prototype.registerTransform = async (
  /** @type {import("@pulumi/pulumi").ResourceTransform} */ transform,
) => {
  const callback = new Callback();
  callback.setToken(String(transforms.push(transform) - 1));
  return callback;
};

/**
 * @param {import("@pulumi/pulumi/proto/resource_pb").RegisterResourceRequest} request
 * @returns {Promise<unknown>}
 */
async function transformedInputs(request) {
  const [type, name] = [request.getType(), request.getName()];
  let object = request.getObject() ?? new Struct();
  for (const callback of request.getTransformsList()) {
    const props = runtime.deserializeProperties(object);
    const args = { type, name, props, custom: true, opts: {} };
    const result = await transforms[Number(callback.getToken())](args);
    const sent = await runtime.serializeProperties(
      name,
      result?.props ?? props,
    );
    object = Struct.fromJavaScript(sent);
  }
  return decode(object);
}

monitor.registerResource = async function (request, reply) {
  const inputs = await transformedInputs(request);
  if (request.getType() !== "pulumi:pulumi:Stack") {
    const timeouts = request.getCustomtimeouts();
    /** @type {{getSpec(): {getName(): string} | undefined}[]} */
    const aliases = request.getAliasesList();
    current().resources.push({
      type: request.getType(),
      name: request.getName(),
      inputs,
      dependsOn: logicalNames(request.getDependenciesList()),
      dependencyUrns: request.getDependenciesList(),
      protect: request.getProtect(),
      ignoreChanges: request.getIgnorechangesList(),
      deleteBeforeReplace: request.getDeletebeforereplace(),
      importId: request.getImportid(),
      provider: providerName(request.getProvider()),
      parent: parentName(request.getParent()),
      timeouts: [
        timeouts?.getCreate(),
        timeouts?.getUpdate(),
        timeouts?.getDelete(),
        timeouts?.getRead(),
      ],
      retainOnDelete: request.getRetainondelete(),
      aliases: aliases.map((alias) => alias.getSpec()?.getName()),
      version: request.getVersion(),
    });
  }
  return registerResource.call(this, request, reply);
};
monitor.readResource = function (request, reply) {
  current().resources.push({
    type: request.getType(),
    name: request.getName(),
    inputs: decode(request.getProperties()),
    dependsOn: logicalNames(request.getDependenciesList()),
    existingId: request.getId(),
    provider: providerName(request.getProvider()),
    parent: parentName(request.getParent()),
  });
  return readResource.call(this, request, reply);
};
monitor.invoke = function (request, reply) {
  current().lookups.push({
    type: request.getTok(),
    inputs: decode(request.getArgs()),
    provider: providerName(request.getProvider()),
  });
  return invoke.call(this, request, reply);
};
monitor.registerResourceOutputs = (request, reply) => {
  if (parentName(request.getUrn()) === "") {
    current().outputs = decode(request.getOutputs());
  }
  reply(null, {});
};

/**
 * Spells a value as judge.Leaves does.
 * @param {string} key
 * @param {any} value
 * @returns {string[]}
 */
function leaves(key, value) {
  if (value === null || value === undefined) {
    return [];
  }
  if (typeof value !== "object") {
    return [`${key}=${typeof value === "number" ? Math.trunc(value) : value}`];
  }
  if (runtime.isRpcSecret(value)) {
    return leaves(key, value.value);
  }
  return Object.entries(value).flatMap(([name, part]) =>
    leaves(Array.isArray(value) ? key : name, part),
  );
}

/**
 * @param {Mock} mock
 * @param {string[]} asked
 */
function distance(mock, asked) {
  const known = mock.arguments ?? [];
  return [...new Set([...known, ...asked])].filter(
    (leaf) => known.includes(leaf) !== asked.includes(leaf),
  ).length;
}

/** @param {Job} job */
async function run(job) {
  /** @type {import("@pulumi/pulumi").runtime.Mocks} */
  const mocks = {
    newResource({ type, name }) {
      const mock = job.mocks?.find((m) => m.type === type && m.name === name);
      return { id: mock?.id ?? "id", state: mock?.outputs ?? {} };
    },
    call({ token, inputs }) {
      const asked = leaves("", inputs);
      const [mock] = (job.mocks ?? [])
        .filter((m) => m.type === token && m.name === "")
        .sort((a, b) => distance(a, asked) - distance(b, asked));
      if (!mock) {
        throw new Error(`there is no mock for ${token}`);
      }
      for (const { name, text } of mock.writes ?? []) {
        fs.mkdirSync(path.dirname(name), { recursive: true });
        fs.writeFileSync(name, text);
      }
      return mock.outputs ?? {};
    },
  };
  await runtime.setMocks(mocks, job.project, job.stack, false, "organization");

  const settings = job.config ?? [];
  const key = (/** @type {{name: string}} */ { name }) =>
    `${job.project}:${name}`;
  runtime.setAllConfig(
    Object.fromEntries(settings.map((setting) => [key(setting), setting.text])),
    settings.filter((setting) => setting.secret).map(key),
  );
  process.chdir(job.dir);
  await runtime.runInPulumiStack(async () => {
    const exported = load(path.join(job.dir, "bin", "index.js"));
    return typeof exported === "function" ? exported() : exported;
  });
}

// A failed program may never settle its promises, so it has ended when Node has nothing left to do.
function next() {
  if (verdicts.length > 0 && current().outputs === undefined) {
    fail("the stack never registered its outputs");
  }
  const job = jobs[verdicts.length];
  if (!job) {
    fs.writeFileSync(verdictsFile, JSON.stringify(verdicts));
    process.exit(0);
  }
  verdicts.push({ resources: [], lookups: [] });
  setImmediate(() => state.withLocalStorage(() => run(job)).catch(fail));
}

process.on("unhandledRejection", fail);
process.on("uncaughtException", fail);
process.on("beforeExit", next);
