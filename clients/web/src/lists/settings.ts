/** What holds for a whole list. */
export type Settings = Record<string, unknown>;

export interface SettingsProps {
  settings: Settings;
  onChange: (settings: Settings) => void;
}
