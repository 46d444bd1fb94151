/** Noting how compiled modules are linked into one Python, to link them at the same addresses in its copy. */

/** The parts of Emscripten's module that a snapshot has to do with. */
export type Emscripten = {
  API: {
    config: { jsglobals: object; _makeSnapshot?: boolean };
    public_api: object;
    getExpectedKeys(): unknown[];
  };
  HEAPU8: Uint8Array;
  wasmTable: WebAssembly.Table;
  __hiwire_get(place: number): unknown;
  growMemory(bytes: number): void;
  _malloc(bytes: number): number;
  UTF8ToString(address: number): string;
  stringToNewUTF8(text: string): number;
};

/** The interpreter's imports that add to its table of functions: for libraries, and for the callbacks of `ctypes`. */
const [OPEN, FIND] = ["_dlopen_js", "_dlsym_js"];
const [ALLOCATE, PREPARE, FREE] = ["ffi_closure_alloc_js", "ffi_prep_closure_loc_js", "ffi_closure_free_js"];

/**
 * A call of one of those, with the `bases` of the libraries that it loaded or the `symbol` that it looked up.
 * `functions` is the table's length after it.
 */
export type Link = {
  name: string;
  given: number[];
  result: number;
  bases: number[];
  symbol?: string;
  functions: number;
};

type Call = (...given: number[]) => number;
type Instantiate = (module: WebAssembly.Module, imports: WebAssembly.Imports) => { exports: object };

const { Instance, Global } = WebAssembly;

/** V8 keeps a module's machine code for as long as the module lives, and gives it to the next with those bytes. */
const compiled = new Map<string, WebAssembly.Module>();

/** Runs `link` with `instantiate` for each library. The linker makes other instances too, as wrappers. */
function linking(link: () => number, instantiate: Instantiate): number {
  const construct = (_: unknown, [module, imports]: Parameters<Instantiate>) => {
    if (!("GOT.mem" in imports)) return new Instance(module, imports);
    compiled.set(String(WebAssembly.Module.exports(module).map(({ name }) => name)), module);
    return instantiate(module, imports);
  };
  const before = WebAssembly.Instance;
  WebAssembly.Instance = new Proxy<typeof Instance>(Instance, { construct });
  try {
    return link();
  } finally {
    WebAssembly.Instance = before;
  }
}

/** A library whose data is at `base` already, and has been set up. The linker has chosen another place. */
function placed(module: WebAssembly.Module, imports: WebAssembly.Imports, base: number): { exports: object } {
  const get = (env: WebAssembly.ModuleImports, name: string) => (name === "__memory_base" ? base : env[name]);
  const made = new Instance(module, { ...imports, env: new Proxy(imports.env, { get }) });
  const { __wasm_apply_data_relocs, __wasm_call_ctors, ...exports } = made.exports;
  const shift = base - Number(imports.env.__memory_base);
  for (const [name, value] of Object.entries(exports)) {
    if (value instanceof Global) exports[name] = new Global({ value: "i32" }, value.value + shift);
  }
  return { exports };
}

export class Linker {
  links: Link[] = [];
  module!: Emscripten;
  isWatching = true;
  private originals: Record<string, Call> = {};
  private isSpoilt = false;

  /** Whether the links account for the whole table. */
  get isComplete(): boolean {
    const { length } = this.module.wasmTable;
    return !this.isSpoilt && (this.links.at(-1)?.functions ?? length) === length;
  }

  /** Stands between the interpreter and these, its imports. */
  watch(functions: WebAssembly.ModuleImports): void {
    for (const name of [OPEN, FIND, ALLOCATE, PREPARE, FREE]) {
      this.originals[name] = functions[name] as Call;
      functions[name] = Object.assign((...given: number[]) => this.noted(name, given), functions[name]);
    }
  }

  private noted(name: string, given: number[]): number {
    if (!this.isWatching) return this.originals[name](...given);
    this.isSpoilt = !this.isComplete;
    const [{ module }, bases] = [this, [] as number[]];
    const symbol = name === FIND ? module.UTF8ToString(given[1]) : undefined;
    const result = linking(
      () => this.originals[name](...given),
      (library, imports) => {
        bases.push(Number(imports.env.__memory_base));
        return new Instance(library, imports);
      },
    );
    if (name === FREE)
      this.links = this.links.filter((link) => link.name !== PREPARE || link.given[0] !== given[0]);
    const isMissing = !result && [OPEN, FIND].includes(name);
    if (!isMissing)
      this.links.push({ name, given, result, bases, symbol, functions: module.wasmTable.length });
    return result;
  }

  /** In a new interpreter that has the other's memory. This spoils that memory, which must be put back again. */
  repeat(links: Link[]): void {
    const callbacks = new Map<number, number>();
    for (const link of links) {
      const [given, bases] = [[...link.given], [...link.bases]];
      if (link.symbol) given[1] = this.module.stringToNewUTF8(link.symbol);
      if (link.name === ALLOCATE) given[1] = this.module._malloc(4);
      if (link.name === FREE) given[0] = callbacks.get(given[0]) as number;
      const result = linking(
        () => this.originals[link.name](...given),
        (library, imports) => placed(library, imports, bases.shift() as number),
      );
      if (link.name === ALLOCATE) callbacks.set(link.result, result);
      if (this.module.wasmTable.length !== link.functions)
        throw new Error("A snapshot's links have gone astray");
      this.links.push(link);
    }
  }
}
