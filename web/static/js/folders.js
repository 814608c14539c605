// Takes files and folders that are chosen or dropped. A file of a folder has its path for a name.

const CODE = /\.(tf|tofu|tfvars)(\.json)?$|^\.terraform\.lock\.hcl$|^formwork\.yaml$|^(Pulumi\.ya?ml|Main\.(yaml|json))$/;
const SKIPPED = /^\.|^node_modules$/;

/**
 * Keeps only code, so that nothing else in the folder leaves this machine.
 * @param {[string, File][]} files by path
 */
function codeOf(files) {
  const code = files.flatMap(([path, file]) => (CODE.test(file.name) && !path.split("/").slice(1, -1).some((name) => SKIPPED.test(name)) ? new File([file], path) : []));
  // The server says what a folder with no code lacks.
  return code.length > 0 ? code : [new File([], `${files[0]?.[0].split("/")[0] ?? "folder"}/nothing`)];
}

/** @param {File[]} files */
function listOf(files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer.files;
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesIn(entry, isTop = false) {
  if (entry.isFile) {
    return CODE.test(entry.name) ? [[entry.fullPath.slice(1), await new Promise((take, fail) => /** @type {FileSystemFileEntry} */ (entry).file(take, fail))]] : [];
  }
  if (!isTop && SKIPPED.test(entry.name)) return [];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((take, fail) => reader.readEntries(take, fail));
    if (entries.length === 0) return files;
    for (const inner of entries) files.push(...(await filesIn(inner)));
  }
}

/**
 * Takes what is dropped anywhere on the page, which the browser would otherwise leave the page for.
 * @param {(files: FileList) => unknown} take
 */
export function onFilesDropped(take) {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some((entry) => entry.isDirectory)) return take(event.dataTransfer.files);
    take(listOf(codeOf((await Promise.all(entries.map((entry) => filesIn(entry, true)))).flat())));
  });
}

/**
 * Passes what is chosen in the folder picker beside a file picker on to that.
 * @param {HTMLInputElement} picker
 */
export function watchFolderPicker(picker) {
  const folder = /** @type {HTMLInputElement} */ (document.getElementById(`${picker.id}-folder`));
  folder.addEventListener("change", () => {
    picker.files = listOf(codeOf([...(folder.files ?? [])].map((file) => [file.webkitRelativePath, file])));
    folder.value = "";
    picker.dispatchEvent(new Event("change"));
  });
}
