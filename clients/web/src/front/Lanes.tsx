import type { ComponentChildren } from "preact";
import { camera } from "../camera/camera";
import { Preview } from "../camera/Preview";
import type { FrontView, Lane } from "../protocol";
import { TeamLabel, teamClass } from "../ui/Team";
import { CameraNotice } from "./CameraNotice";
import { filmsHere } from "./frontCamera";
import "./lanes.css";

interface Props {
  front: FrontView;
  /** What to show in each lane, just above its name. Places count from the wall's left. */
  children?: (lane: Lane, place: number) => ComponentChildren;
}

/** Fills its parent with the lanes, over the mirrored picture where this page has the camera. */
export function Lanes({ front, children }: Props) {
  const filming = front.camera && filmsHere.value;
  return (
    <div class="lanes-space">
      <div class={filming ? "lanes filmed" : "lanes"} data-lanes={front.lanes.length}>
        {filming && camera.stream.value && <Preview />}
        <ol>
          {front.lanes.map((lane, place) => (
            <li key={lane.seat} class={`lane ${teamClass(lane.team)}`}>
              <div class="lane-content">{children?.(lane, place)}</div>
              <div class="lane-name">
                {front.by_name && <bdi style={{ "--letters": lane.name.length }}>{lane.name}</bdi>}
                <TeamLabel team={lane.team} />
              </div>
            </li>
          ))}
        </ol>
        {filming && <CameraNotice />}
      </div>
    </div>
  );
}
