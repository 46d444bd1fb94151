import { t } from "../words.ts";
import { Failure } from "./failure.ts";

/** A download that brings nothing for this long has failed. */
const STALL_MS = 30_000;

/** Not `fetch`, which reports progress only by passing every byte through the page's busy main thread. */
export function download(url: URL, size: number, progress: (bytes: number) => void): Promise<Blob> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    let timer = 0;
    request.onloadstart = request.onprogress = ({ loaded }) => {
      clearTimeout(timer);
      timer = window.setTimeout(() => request.abort(), STALL_MS);
      progress(Math.min(loaded, size));
    };
    request.onloadend = () => {
      clearTimeout(timer);
      if (request.status === 200 && request.response?.size === size) resolve(request.response);
      else if (request.status === 404) whyMissing(url).then(reject);
      else reject(new Failure("download", t("download_failed")));
    };
    request.open("GET", url);
    request.responseType = "blob";
    request.send();
  });
}

/** The course has been updated only if the host's page no longer names the file. */
async function whyMissing(url: URL): Promise<Failure> {
  const name = url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
  const page = await fetch(location.href, { cache: "reload" })
    .then((response) => (response.ok ? response.text() : name))
    .catch(() => name);
  return page.includes(name)
    ? new Failure("download", t("download_missing"))
    : new Failure("updated", t("course_updated"));
}
