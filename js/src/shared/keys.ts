/** Whose a key is, the widget's or the notebook's, and where the focus goes. */

const PUNCTUATION: Record<string, string> = {
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Period: ".",
};

/**
 * With Ctrl or ⌘: save, find, print, the palette, panels, tabs and zoom. It is a list of what is
 * safe, since Ctrl+Backspace merges cells, Ctrl+Shift+- splits one, and Colab's Ctrl+M arms D.
 */
const HOST_COMMANDS = "s f p b j , ` = + - 0 tab pageup pagedown".split(" ");
const SHIFTED_HOST_COMMANDS = "s f p c + [ ] { } tab".split(" ");

/** Jupyter ignores a key if the focused element, or one on the way to the notebook, has this. */
const NO_SHORTCUTS = "data-lm-suppress-shortcuts";

export function isControl(target: EventTarget | null | undefined): boolean {
  return target instanceof Element && !!target.closest("button, input, select, textarea, label");
}

export function isTextBox(target: EventTarget | null | undefined): boolean {
  return target instanceof Element && target.matches("input[type=text], textarea");
}

/**
 * A key's names in lower case, best first: what it types, and then what its place types on a US
 * keyboard. The second is for other alphabets, and for layouts whose digits need Shift.
 */
export function keyNames({ key = "", code = "", altKey }: KeyboardEvent): string[] {
  const typed = key.toLowerCase();
  const place = PUNCTUATION[code] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1]?.toLowerCase();
  // Hebrew has an apostrophe in the place of W.
  const isLatin = /^[ -~]$/.test(key) && !code.startsWith("Digit") && key + code !== "'KeyW";
  return place && !isLatin && !altKey ? [typed, place] : [typed];
}

export function commandIn<Command>(
  commands: Record<string, Command>,
  event: KeyboardEvent,
): Command | undefined {
  return keyNames(event)
    .map((name) => commands[name])
    .find(Boolean);
}

function isShortcut(event: KeyboardEvent, names: string[]): boolean {
  const isHeld = (event.ctrlKey || event.metaKey) && !event.altKey;
  return isHeld && keyNames(event).some((name) => names.includes(name));
}

/** Whether this is one of the notebook's commands that can't change or delete a cell. */
export function isForHost(event: KeyboardEvent): boolean {
  const { key, altKey, shiftKey } = event;
  const isHeld = event.ctrlKey || event.metaKey;
  if (altKey) return false;
  if (key === "Enter") return shiftKey !== isHeld && !isTextBox(event.composedPath()[0]);
  if (/^F\d+$/.test(key)) return !isHeld && !shiftKey;
  return isShortcut(event, shiftKey ? SHIFTED_HOST_COMMANDS : HOST_COMMANDS);
}

/** VS Code sees only keys that bubble, and it is VS Code that copies and pastes for its pages. */
function mayBubble(event: KeyboardEvent): boolean {
  const isClipboard = isTextBox(event.target) && isShortcut(event, ["c", "v", "x"]);
  const endsShortcut = event.type === "keyup" && ["Control", "Meta"].includes(event.key);
  return isForHost(event) || isClipboard || endsShortcut;
}

/** Keys typed at a widget must not reach the notebook, where `d d` deletes the cell. */
function keepKeys(root: HTMLElement, signal: AbortSignal): void {
  // On the window, because some Jupyters take keys on their way down.
  const tellJupyter = (event: KeyboardEvent) => {
    const path = event.composedPath();
    const isOurs = !isForHost(event);
    for (const element of path.slice(0, path.indexOf(root) + 1))
      (element as Element).toggleAttribute(NO_SHORTCUTS, isOurs);
  };
  addEventListener("keydown", tellJupyter, { capture: true, signal });
  for (const type of ["keydown", "keyup"] as const)
    root.addEventListener(type, (event) => mayBubble(event) || event.stopPropagation());
  root.addEventListener("keypress", (event) => {
    event.stopPropagation();
    // Or Shift+Enter would press the focused button too.
    if (isForHost(event)) event.preventDefault();
  });
}

/** Escape leaves only if nothing has used it to close something, or cancels "sw-leave". */
function leaveOnEscape(root: HTMLElement): void {
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.defaultPrevented || event.isComposing) return;
    if (event.target !== root || event.repeat) return root.focus({ preventScroll: true });
    if (!root.dispatchEvent(new Event("sw-leave", { cancelable: true }))) return;
    root.blur();
    root.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
  });
}

export function isOnBar(target: EventTarget | null): boolean {
  return target instanceof Element && !!target.closest(".sw-bar");
}

/** A bar's control gives the focus back after use, unless the keyboard is working it. */
function keepFocus(root: HTMLElement): void {
  const focus = () => root.focus({ preventScroll: true });
  const takeFrom = (control: Element | null) => {
    if (isOnBar(control) && !isTextBox(control) && control?.matches(":focus")) focus();
  };
  let isStepping = false;
  root.addEventListener("keydown", ({ key }) => {
    isStepping = /^(Arrow|Page|Home|End)/.test(key);
  });
  root.addEventListener("keyup", () => {
    isStepping = false;
  });
  root.addEventListener("pointerdown", ({ target }) => {
    isStepping = false;
    if (!isControl(target)) focus();
  });
  root.addEventListener("mousedown", (event) => event.stopPropagation());
  root.addEventListener("click", ({ target, detail }) => {
    if (detail) takeFrom((target as Element).closest("button, input"));
  });
  root.addEventListener("change", ({ target }) => isStepping || takeFrom(target as Element));
  // A control that vanishes with the focus would leave the next key to the notebook.
  root.addEventListener("focusout", ({ target, relatedTarget }) => {
    if (relatedTarget || target === root) return;
    queueMicrotask(() => {
      const isGone = !(target as Element).getClientRects().length;
      if (isGone && !root.matches(":focus-within")) focus();
    });
  });
}

export function useKeys(root: HTMLElement, signal: AbortSignal): void {
  keepKeys(root, signal);
  leaveOnEscape(root);
  keepFocus(root);
}
