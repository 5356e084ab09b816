import type { FunctionComponent } from "preact";
import type { TeacherView } from "../protocol";

export interface PanelProps {
  view: TeacherView;
  open: (panel: Panel) => void;
  onClose: () => void;
}

/** A dialog that the control bar opens. */
export type Panel = FunctionComponent<PanelProps>;
