/** Where whole suits go home, the page shows which cards hold together. Python says which do. */
import { type Carries, type Face, HIDDEN, words } from "./protocol";

const holds = (carries: Carries, faces: Face[], index: number): boolean =>
  words(carries?.[faces[index - 1] ?? ""]).includes(faces[index] ?? "");

/** The indexes of the face-up cards that can't move with the run on top. */
export function stranded(faces: Face[], carries: Carries): number[] {
  const lead = carries ? faces.findLastIndex((_, i) => !holds(carries, faces, i)) : 0;
  return faces.flatMap((face, i) => (i < lead && face !== HIDDEN ? i : []));
}
