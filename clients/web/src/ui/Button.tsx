import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  /** Without one, the button submits its form. */
  onClick?: () => void;
  icon?: IconName;
  primary?: boolean;
  disabled?: boolean;
  pressed?: boolean;
  /** For a screen reader, where the words alone do not say what it acts on. */
  label?: string;
  children: ComponentChildren;
}

export function Button({ onClick, icon, primary, disabled, pressed, label, children }: Props) {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={primary ? "button primary" : "button"}
      disabled={disabled}
      aria-pressed={pressed}
      aria-label={label}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface IconProps extends Pick<Props, "onClick" | "pressed"> {
  icon: IconName;
  label: string;
}

export function IconButton({ icon, label, pressed, onClick }: IconProps) {
  return (
    <button
      type="button"
      class="button icon-only"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
