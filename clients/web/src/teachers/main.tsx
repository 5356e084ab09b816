import { keepTitle } from "../language";
import { showRoomInAddress } from "../net/address";
import { LanguagePicker } from "../ui/LanguagePicker";
import { Logo, showPage } from "../ui/Page";
import { StaffList } from "./StaffList";
import { t } from "./text";
import "./teachers.css";

function TeachersPage() {
  return (
    <main class="staff stack">
      <header class="row">
        <Logo />
        <h1>{t("staff.title")}</h1>
        <a class="button" href="teacher">
          {t("staff.back")}
        </a>
        <LanguagePicker />
      </header>
      <StaffList />
    </main>
  );
}

keepTitle(() => t("staff.title"));
showRoomInAddress("");
showPage(TeachersPage);
