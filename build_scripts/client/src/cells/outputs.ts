/** A list of outputs in the page, which follows a cell or an exercise as it runs. */

import { render } from "preact";
import type { Controls, Spec, Values } from "../controls/specs.ts";
import { all, h } from "../dom.ts";
import { outputMarkup } from "../outputs/markup.ts";
import type { Output } from "../outputs/types.ts";
import type { Question } from "../python/messages.ts";
import type { Scene } from "../scene/types.ts";
import { SceneView } from "../scene/view.ts";
import { Prompt } from "./prompt.ts";

export type Interact = { type: "interact"; name: string; specs: Spec[]; values: Values; scene: Scene };
export type Shown = Output | Interact | { type: "scene"; scene: Scene };

/**
 * `explorable/_jobs/cells/outputs.py` sends these: the list's new `length`, and what has changed `at` one place.
 * An output that has a display handle names its `cell`, and a later change may be `of` that cell's list.
 */
export type Change = {
  at: number;
  length: number;
  output?: Shown;
  more?: string;
  cell?: string;
  of?: string;
};

/** Gives the box for a demo, which may be in the page already. Its figure is away while it is presented. */
type Demos = (output: Interact) => HTMLElement | undefined;

const NO_CONTROLS: Controls = { specs: [], get: () => 0, set() {}, newClass: () => 0 };

const withHandles = new Map<string, OutputsView>();

export function changed(outputs: Shown[], { at, length, output, more = "" }: Change): Shown[] {
  const before = outputs[at];
  outputs.length = Math.min(length, outputs.length + 1);
  if (output) outputs[at] = output;
  else if (more && before?.type === "text") outputs[at] = { ...before, text: before.text + more };
  return outputs;
}

export class OutputsView {
  private outputs: Shown[] = [];
  private changed = new Set<number>();
  private boxes: HTMLElement[] = [];
  private scenes = new Map<Element, SceneView>();
  private streaming = false;
  private frame = 0;
  private prompt = new Prompt();

  constructor(
    private root: HTMLElement,
    private demos: Demos = () => undefined,
  ) {}

  /** What is shown stays until there is something new. Unless `streaming`, that is at the end. */
  begin(streaming: boolean): void {
    [this.outputs, this.boxes, this.streaming] = [[], [], streaming];
  }

  /** For a list that is kept elsewhere, and has no runs of its own. */
  show(outputs: Shown[]): void {
    for (const [at, output] of outputs.entries()) if (output !== this.outputs[at]) this.changed.add(at);
    this.outputs = outputs;
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  apply(change: Change): void {
    const { at, output, cell, of } = change;
    if (cell) withHandles.set(cell, this);
    if (of && output) {
      withHandles.get(of)?.update(at, output);
      return;
    }
    changed(this.outputs, change);
    this.changed.add(at);
    if (!this.streaming) return;
    this.frame ||= requestAnimationFrame(() => {
      // So that the page below stays where it is, as long as it may. A run that ends within a frame measures nothing.
      if (this.root.checkVisibility?.({ contentVisibilityAuto: true }) !== false)
        this.root.style.minHeight ||= `${this.root.offsetHeight}px`;
      this.draw();
    });
  }

  /** The run shows from here on, since the reader has to see what they are asked. */
  ask(question: Question, reply: (text: string) => void): void {
    [this.streaming, this.root.hidden] = [true, false];
    this.draw();
    this.root.style.minHeight = "";
    this.prompt.ask(this.root, question, reply);
  }

  /** A run that was `cut` short keeps the earlier outputs, if it has shown none of its own. */
  end(cut = false): void {
    if (!cut || this.frame || (this.streaming && this.outputs.length)) this.draw();
    this.prompt.close();
    this.root.style.minHeight = "";
  }

  /** For a run that the page has stopped, whose own message says why. */
  dropErrors(): void {
    if (this.streaming) this.show(this.outputs.filter(({ type }) => type !== "error"));
  }

  private update(at: number, output: Shown): void {
    if (!this.outputs[at]) return;
    this.outputs[at] = output;
    this.changed.add(at);
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const fresh = [...this.outputs.keys()].filter((at) => this.changed.has(at) || !this.boxes[at]);
    this.changed.clear();
    this.boxes.length = this.outputs.length;
    for (const at of fresh) this.boxes[at] = this.boxFor(this.outputs[at], this.boxes[at]);
    // A box that stays is not moved, which would end a drag of its slider.
    const kept = new Set<Element | undefined>([...this.boxes, this.prompt.element]);
    for (const box of [...this.root.children].filter((box) => !kept.has(box))) {
      this.scenes.get(box)?.destroy();
      this.scenes.delete(box);
      box.remove();
    }
    this.boxes.forEach((box, at) => {
      if (this.root.children[at] !== box) this.root.insertBefore(box, this.root.children[at] ?? null);
    });
    for (const at of fresh) this.fill(this.boxes[at], this.outputs[at]);
  }

  private boxFor(output: Shown, before?: HTMLElement): HTMLElement {
    const box = output.type === "interact" ? this.demos(output) : undefined;
    if (box) return box;
    if (output.type === "widget") return this.boxOfWidget(output.id, before);
    if (before && before.dataset.type === output.type) return before;
    return h("div", { class: "ex-output", "data-type": output.type });
  }

  /** One that its cell has made again stays, since the reader may be using it. */
  private boxOfWidget(id: string, before?: HTMLElement): HTMLElement {
    const isFree = (box: HTMLElement) => box === before || !this.boxes.includes(box);
    const known = all(this.root, `:scope > :has(> ex-widget[data-id="${CSS.escape(id)}"])`).find(isFree);
    return known ?? h("div", { class: "ex-output" });
  }

  private fill(box: HTMLElement, output: Shown): void {
    if (output.type === "scene") {
      const scene = () => box.appendChild(h("div", { class: "ex-scene" }));
      const view = this.scenes.get(box) ?? new SceneView(scene(), NO_CONTROLS);
      this.scenes.set(box, view);
      view.draw(output.scene);
    } else if (output.type !== "interact" && !(output.type === "widget" && box.firstChild))
      render(outputMarkup(output), box);
  }
}
