package dev.rowcall.sample;

import dev.rowcall.newsletter.ColumnRole;
import dev.rowcall.newsletter.ImportOptions;
import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.NewsletterInfo;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.context.request.WebRequest;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** A draft's page: who gets it and who does not, what it looks like, and the way to send it. */
@Controller
@RequestMapping("/newsletters/{id}")
class DraftPages {

    /** A mail as its recipient will see it. */
    public record Preview(
            String to, String subject, @Nullable String html, String text) {
        static Preview of(NewsletterDelivery mail) {
            return new Preview(
                    mail.email(),
                    mail.subject(),
                    mail.isHtml() ? mail.content() : null,
                    mail.text().orElse(mail.content()));
        }
    }

    private final Newsletters newsletters;
    private final Drafts drafts;
    private final RecipientLists lists;

    DraftPages(Newsletters newsletters, Drafts drafts, RecipientLists lists) {
        this.newsletters = newsletters;
        this.drafts = drafts;
        this.lists = lists;
    }

    @GetMapping
    String check(@PathVariable long id, Model model) {
        NewsletterInfo now = newsletters.find(id).orElseThrow(DraftPages::gone);
        if (now.status() != NewsletterStatus.DRAFT) {
            return "redirect:/rowcall/newsletters/" + id;
        }
        model.addAttribute("newsletter", now).addAttribute("roles", ColumnRole.values());
        lists.of(id)
                .ifPresent(
                        imported -> model.addAttribute("imported", imported).addAttribute("report", imported.report()));
        newsletters.preview(id).ifPresent(mail -> model.addAttribute("mail", Preview.of(mail)));
        return "draft";
    }

    /** Takes a role for each column, and the values to mail after all, each after its column's number and a colon. */
    @PostMapping("/reread")
    String reread(
            @PathVariable long id, @RequestParam List<ColumnRole> role, WebRequest request, RedirectAttributes next)
            throws IOException {
        RecipientLists.Imported imported = lists.of(id).orElseThrow(DraftPages::gone);
        ImportOptions options = imported.options();
        List<ImportReport.Column> columns = imported.report().columns();
        for (int i = 0; i < Math.min(role.size(), columns.size()); i++) {
            options = role.get(i) == columns.get(i).role() ? options : options.withColumn("#" + (i + 1), role.get(i));
        }
        for (String mailed : Objects.requireNonNullElse(request.getParameterValues("mail"), new String[0])) {
            int colon = mailed.indexOf(':');
            options =
                    options.withValue("#" + mailed.substring(0, Math.max(0, colon)), mailed.substring(colon + 1), true);
        }
        try {
            return "redirect:/newsletters/"
                    + drafts.fromFile(
                            newsletters.findDraft(id).orElseThrow(DraftPages::gone), imported.file(), options, id);
        } catch (IllegalArgumentException refused) {
            next.addFlashAttribute("notice", refused.getMessage());
            return "redirect:/newsletters/" + id;
        }
    }

    @PostMapping("/test")
    String sendTest(@PathVariable long id, @RequestParam String email, RedirectAttributes next) {
        try {
            newsletters.sendTest(id, email);
            next.addFlashAttribute("notice", "A test mail has gone to " + email);
        } catch (IllegalArgumentException | IllegalStateException refused) {
            next.addFlashAttribute("notice", refused.getMessage());
        }
        return "redirect:/newsletters/" + id;
    }

    @PostMapping("/start")
    String start(@PathVariable long id) {
        newsletters.start(id);
        lists.forget(id);
        return "redirect:/newsletters/" + id;
    }

    @PostMapping("/discard")
    String discard(@PathVariable long id) {
        drafts.discard(id);
        return "redirect:/";
    }

    private static ResponseStatusException gone() {
        return new ResponseStatusException(HttpStatus.NOT_FOUND);
    }
}
