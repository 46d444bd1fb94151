import { t } from "../words.ts";

export type Frame = { file: string; line: number; function: string; code: string; cell?: string };

export const READERS_FILE = "<your code>";

/** What the page calls the cells that it shows, by their ids. The build gives each frame its `cell` instead. */
export const cellNames = new Map<string, string>();

const cellOf = ({ file }: Frame) => /^<your cell (.*)>$/.exec(file)?.[1] ?? "";
const nameOf = (frame: Frame) => frame.cell ?? cellNames.get(cellOf(frame));

export function placeOf(frame: Frame): string {
  const { file, line } = frame;
  const own = file === READERS_FILE ? t("your_code") : cellOf(frame) && (nameOf(frame) ?? t("cell_other"));
  return t("line_of", { file: own || file.replace(/^\/(course|docs)\//, ""), line });
}

/** The address of the other cell that a frame is in, if the page shows that. */
export function addressOf(frame: Frame): string | undefined {
  return nameOf(frame) && `#cell-${cellOf(frame)}`;
}

/**
 * Why a job ended without its result. `python` is an exception in the job, with `frames`; `updated` means
 * that the site no longer has the files that this page names; `forbidden`, that no second try can help;
 * `incomplete`, that Python was ended for lack of a pack, which the next will have.
 */
export type Cause =
  | "python"
  | "timeout"
  | "crashed"
  | "download"
  | "updated"
  | "forbidden"
  | "start"
  | "stopped"
  | "incomplete";

export class Failure extends Error {
  /** Python goes on, with all that it knows, as it does after an exception. */
  sparesPython?: true;

  constructor(
    readonly why: Cause,
    message: string,
    readonly frames: Frame[] = [],
  ) {
    super(message);
  }

  /** The frames and the message, as lines of plain text. */
  get traceback(): string {
    const places = this.frames.map((frame) => placeOf(frame) + (frame.code && `\n    ${frame.code}`));
    return [...places, this.message].join("\n");
  }
}
