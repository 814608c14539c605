// Serves the Worker in the folder that is its argument from workerd, behind Cloudflare's own router of
// assets. It prints its address, and stops when its input ends.
const path = require("node:path");
const { Miniflare } = require("../.cache/tools/miniflare/node_modules/miniflare");

const folder = path.resolve(process.argv[2]);
const settings = require(path.join(folder, "wrangler.json"));
const routes = settings.assets.run_worker_first;

const miniflare = new Miniflare({
  host: "127.0.0.1",
  port: 0,
  cf: false, // or it would ask Cloudflare for a sample request
  outboundService: () => new Response("The Worker must make no request.", { status: 500 }),
  modules: true,
  modulesRoot: folder,
  scriptPath: path.join(folder, settings.main),
  modulesRules: [{ type: "CompiledWasm", include: ["**/*.wasm"] }, { type: "ESModule", include: ["**/*.js", "**/*.mjs"] }],
  compatibilityDate: settings.compatibility_date,
  bindings: settings.vars,
  assets: {
    directory: path.join(folder, settings.assets.directory),
    binding: settings.assets.binding,
    routerConfig: {
      has_user_worker: true,
      static_routing: { user_worker: routes.filter((route) => route[0] !== "!"), asset_worker: routes.filter((route) => route[0] === "!").map((route) => route.slice(1)) },
    },
  },
});

miniflare.ready.then((address) => console.log(address.origin));
process.stdin.resume().on("end", () => miniflare.dispose());
