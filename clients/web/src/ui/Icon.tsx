const PATHS = {
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  camera: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  check: "M4 13l5 5L20 7",
  close: "M6 6l12 12M18 6L6 18",
  dice: "M4 4h16v16H4zM9 9h0M15 15h0M15 9h0M9 15h0",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eraser: "M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M9 20h12",
  eye: "M2 12q10-14 20 0-10 14-20 0zM12 10a2 2 0 100 4 2 2 0 000-4",
  flag: "M5 21V4h13l-3 4 3 4H5",
  globe: "M12 3a9 9 0 100 18 9 9 0 000-18M3 12h18M12 3q-8 9 0 18 8-9 0-18",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 018 0v3",
  menu: "M4 6h16M4 12h16M4 18h16",
  muted: "M3 9h4l5-4v14l-5-4H3zM16 9l6 6M22 9l-6 6",
  pause: "M8 5v14M16 5v14",
  pen: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  people: "M9 4a3 3 0 100 7 3 3 0 000-7M3 20q0-6 6-6t6 6M16 5a3 3 0 010 6M18 15q3 1 3 5",
  play: "M7 4l13 8-13 8z",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  skip: "M5 5l10 7-10 7zM19 5v14",
  sound: "M3 9h4l5-4v14l-5-4H3zM16 9q2 3 0 6M19 6q4 6 0 12",
  speak: "M4 5h16v11H11l-5 4v-4H4zM9 10.5h0M12 10.5h0M15 10.5h0",
  undo: "M9 5L4 10l5 5M4 10h11a5 5 0 010 10h-3",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
