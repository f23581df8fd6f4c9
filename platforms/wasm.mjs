// Runs each test that crates/carryless-wasm-test exports: node platforms/wasm.mjs MODULE
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
// With nothing to import, it would run in a browser too.
assert.deepEqual(WebAssembly.Module.imports(module), []);
const run = (name) => new WebAssembly.Instance(module).exports[name]();

assert.throws(() => run("must_trap"), WebAssembly.RuntimeError);
const tests = WebAssembly.Module.exports(module).filter(({ kind, name }) => kind === "function" && name !== "must_trap");
assert.ok(tests.length > 0);
for (const { name } of tests) {
  process.stdout.write(`${name}: `);
  const cases = run(name);
  assert.ok(cases > 0);
  console.log(`${cases} right`);
}
