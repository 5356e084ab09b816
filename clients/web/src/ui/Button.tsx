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
  class?: string;
  children: ComponentChildren;
}

export function Button(props: Props) {
  const { onClick, icon, primary, disabled, pressed, label, children } = props;
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${primary ? "primary" : (props.class ?? "")}`}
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

/** Opens in a tab of its own, so that the lesson stays where it is. */
export function NewTab(props: { href: string; class?: string; children: ComponentChildren }) {
  return <a class="button" target="_blank" rel="noopener" {...props} />;
}
