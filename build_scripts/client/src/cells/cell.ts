/** One cell in the page: its code, its buttons and its outputs. */

import { draftKey, openDraft } from "../code/draft.ts";
import { link } from "../code/report.ts";
import { all, h, one, setText } from "../dom.ts";
import { loadEditor } from "../editor/load.ts";
import type { Editor } from "../editor/view.ts";
import type { Page } from "../page.ts";
import { openStore } from "../progress/store.ts";
import { cellNames, Failure } from "../python/failure.ts";
import type { Question } from "../python/messages.ts";
import { t } from "../words.ts";
import { writtenFiles } from "./files.ts";
import { Interacts } from "./interacts.ts";
import type { Kernel } from "./kernel.ts";
import { knowledge } from "./names.ts";
import { type Change, OutputsView } from "./outputs.ts";
import { Blocked, type Outcome, type Step } from "./steps.ts";

type State = "static" | "running" | "done" | "stale" | "error";

export const cellKey = (page: Page, id: string) => draftKey(page, page.config.lesson, `cell:${id}`);

export class Cell implements Step {
  readonly id: string;
  readonly original: string;
  readonly mayRaise: boolean;
  readonly unproven: boolean;
  readonly setsUp: boolean;
  readonly added: boolean;
  answers: string[];
  /** In an assignment, the exercise whose code it runs unseen, so that later cells see the reader's answer. */
  readonly exercise?: string;
  readonly key: string;
  private outputs: OutputsView;
  private interacts: Interacts;
  private editor?: Editor;
  private files?: HTMLElement;
  /** The code that its outputs are from, and the state that they left it in. */
  shownFor: string;
  private outcome: State = "static";
  private running = false;
  private asking = false;
  private queued = 0;
  private note: (string | Node)[] = [];

  /** `root` has no children if the cell runs unseen. */
  constructor(
    private page: Page,
    readonly root: HTMLElement,
    private kernel: Kernel,
  ) {
    const given = JSON.parse(root.dataset.cell ?? root.dataset.unseenCell ?? "");
    [this.id, this.original, this.mayRaise] = [given.id, given.source, given.mayRaise];
    [this.unproven, this.answers] = [Boolean(given.unproven), given.answers ?? []];
    this.setsUp = Boolean(given.setsUp);
    this.shownFor = this.original;
    this.exercise = given.exercise;
    this.added = Boolean(given.added);
    this.key =
      given.added ??
      (this.exercise ? draftKey(page, page.config.lesson, this.exercise) : cellKey(page, this.id));
    const shown =
      root.querySelector<HTMLElement>("[data-output]") ?? root.appendChild(h("div", { class: "ex-outputs" }));
    this.interacts = new Interacts(page, shown, kernel, this.id);
    this.outputs = new OutputsView(shown, (output) => this.interacts.boxFor(output));
    if (root.hidden) return;

    const store = openStore(page);
    cellNames.set(this.id, root.ariaLabel ?? "");
    page.signal.addEventListener("abort", () => cellNames.delete(this.id));
    one(root, ".ex-toolbar").addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !event.shiftKey) return;
      event.preventDefault();
      this.run();
      this.moveOn();
    });
    const actions = {
      run: () => this.run(),
      stop: () => kernel.stop(),
      edit: () => this.open(true),
      restore: () => {
        store.replaceCode(this.key, null);
        this.action("run")?.focus();
        // What it shows is the edit's.
        if (this.shownFor !== this.original) this.run();
      },
    };
    for (const [name, act] of Object.entries(actions)) this.action(name)?.addEventListener("click", act);
    root.querySelector(".ex-listing")?.addEventListener("click", (event) => {
      // Not if the click ends a drag that selected some of the text.
      if (getSelection()?.isCollapsed) this.open(true, event as MouseEvent);
    });
    kernel.addEventListener("delay", () => (this.queued || this.running) && this.show());
    store.subscribe(() => this.follow(), page.signal);
    this.follow();
  }

  /** Code that the page does not show is never replaced. */
  get source(): string {
    return (this.editable ? openStore(this.page).code(this.key) : null) ?? this.original;
  }

  get editable(): boolean {
    return Boolean(this.exercise || this.root.querySelector(".ex-editor"));
  }

  get edited(): boolean {
    return this.source !== this.original;
  }

  run(): void {
    this.await(this.kernel.run(this));
  }

  /** Show that it is to run as a part of this work. */
  await(work: Promise<void>): void {
    this.queued += 1;
    this.note = [];
    this.show();
    const told = (failure: Failure) => {
      if (!(failure instanceof Blocked)) this.note = this.note.length ? this.note : [failure.message];
      else if (this.kernel.steps.indexOf(failure.step) < this.kernel.steps.indexOf(this)) {
        this.note = [`${failure.message} `, link(t("cell_show_error"), () => (failure.step as Cell).visit())];
      }
    };
    work.catch(told).finally(() => {
      this.queued -= 1;
      this.show();
    });
  }

  began(source: string, asked: boolean): void {
    [this.running, this.shownFor, this.note] = [true, source, []];
    this.outputs.begin(asked);
    this.files?.remove();
    this.show();
  }

  shown(change: Change): void {
    this.outputs.apply(change);
  }

  asked(question: Question, reply: (text: string) => void): void {
    [this.asking, this.root.hidden] = [true, false];
    this.outputs.ask(question, (text) => {
      this.asking = false;
      reply(text);
      this.show();
    });
    this.show();
  }

  ended(outcome: Outcome | Failure): void {
    const cut = outcome instanceof Failure;
    [this.running, this.asking] = [false, false];
    if (cut && outcome.sparesPython) this.outputs.dropErrors();
    this.outputs.end(cut);
    if (!cut && outcome.interrupted) [this.outcome, this.note] = ["stale", [t("cell_interrupted")]];
    else if (!cut) this.outcome = outcome.failed && !this.mayRaise ? "error" : "done";
    else if (["stopped", "incomplete"].includes(outcome.why)) this.outcome = "stale";
    else [this.outcome, this.note] = ["error", [outcome.message]];
    if (!cut) this.interacts.ran();
    if (!cut && outcome.files?.length && !this.root.querySelector("[data-output][hidden]")) {
      this.files = writtenFiles(this.page, this.kernel, this.id, outcome.files);
      this.root.append(this.files);
    }
    // As in Jupyter, `%load` puts a file's code in the place of the cell's.
    if (!cut && outcome.loaded && this.queued && this.editable)
      openStore(this.page).replaceCode(this.key, { text: outcome.loaded, basis: this.original });
    // An error must show, wherever it is.
    if (this.root.dataset.unseenCell) this.root.hidden = this.outcome !== "error";
    else if (this.outcome === "error") one(this.root, "[data-output]").hidden = false;
    this.show();
  }

  outdate(): void {
    [this.outcome, this.note] = ["stale", []];
    this.interacts.outdate();
    this.files?.remove();
    if (!this.queued) this.show();
  }

  /** Python has forgotten it. */
  forget(): void {
    if (this.outcome !== "static") this.outdate();
  }

  visit(): void {
    this.root.scrollIntoView({ block: "center" });
    this.action("run")?.focus({ preventScroll: true });
  }

  /** Take the focus, in the editor if there is one. */
  enter(): void {
    this.action("run")?.focus();
    if (this.root.querySelector(":scope > .ex-editor, details[open] > .ex-editor")) this.open(true);
  }

  /** To the next code that the reader can run. */
  private moveOn(): void {
    const places = all(this.page.content, '[data-cell], .ex-task[data-kind="exercise"]');
    const next = places.slice(places.indexOf(this.root) + 1).find((place) => place.offsetParent);
    const cell = this.kernel.steps.find((step) => (step as Cell).root === next);
    if (cell) (cell as Cell).enter();
    else next?.querySelector<HTMLElement>(".cm-content, [data-action=edit]:not([hidden])")?.focus();
  }

  action(name: string): HTMLElement | null {
    return this.root.querySelector(`:scope > .ex-toolbar > [data-action=${name}]`);
  }

  /** A saved edit always shows, since it is what will run. */
  private follow(): void {
    if (this.edited || this.added) {
      this.open(false);
      this.root.querySelector("details:has(> .ex-editor)")?.toggleAttribute("open", true);
    }
    this.show();
  }

  private async open(asked: boolean, click?: MouseEvent): Promise<void> {
    if (asked) this.kernel.prepare();
    const kit = await loadEditor(this.page).catch((failure: Failure) => {
      this.note = [failure.message];
    });
    if (kit && !this.editor && !this.page.signal.aborted) {
      const draft = { key: this.key, original: this.original, label: t("your_code"), run: () => this.run() };
      const above = () => this.kernel.steps[this.kernel.steps.indexOf(this) - 1];
      const prepare = () => this.kernel.prepare();
      this.editor = openDraft(this.page, kit, one(this.root, ".ex-editor"), {
        ...draft,
        ...knowledge(this.kernel, above, () => this.source),
        moveOn: () => this.moveOn(),
        changed() {},
        prepare,
      });
    }
    if (asked && this.editor) {
      this.root.querySelector("details:has(> .ex-editor)")?.toggleAttribute("open", true);
      this.editor.focus(click);
    }
    this.show();
  }

  private show(): void {
    if (this.root.dataset.unseenCell) return;
    const changed = this.source !== this.shownFor;
    const state = this.running || this.queued ? "running" : changed ? "stale" : this.outcome;
    this.root.dataset.state = state;
    const hidden = { stop: state !== "running", edit: Boolean(this.editor), restore: !this.edited };
    for (const [name, hide] of Object.entries(hidden)) {
      const button = this.action(name);
      if (hide && button === document.activeElement) this.action("run")?.focus({ preventScroll: true });
      button?.toggleAttribute("hidden", hide);
    }
    const words = {
      static: "",
      running:
        this.kernel.delay || t(this.asking ? "cell_asking" : this.running ? "code_running" : "cell_waiting"),
      done: t("cell_done"),
      stale: this.added && !this.shownFor ? "" : t(changed ? "cell_edited" : "cell_stale"),
      error: t("code_failed"),
    };
    const status = one(this.root, ".ex-cell-status");
    // Only the cell that the reader is at speaks.
    status.setAttribute("aria-live", this.root.contains(document.activeElement) ? "polite" : "off");
    if (this.note.length && state !== "running") status.replaceChildren(...this.note);
    else setText(status, words[state]);
  }
}
