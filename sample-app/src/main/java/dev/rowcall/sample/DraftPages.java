package dev.rowcall.sample;

import dev.rowcall.newsletter.ColumnRole;
import dev.rowcall.newsletter.ImportOptions;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.NewsletterInfo;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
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
        choices(id)
                .ifPresent(choices ->
                        model.addAttribute("report", choices.report()).addAttribute("lines", choices.lines()));
        lists.of(id).ifPresent(imported -> model.addAttribute("file", imported.file()));
        newsletters.preview(id).ifPresent(mail -> model.addAttribute("mail", Preview.of(mail)));
        return "draft";
    }

    @PostMapping("/reread")
    String reread(@PathVariable long id, @RequestParam MultiValueMap<String, String> form, RedirectAttributes next)
            throws IOException {
        try {
            RecipientLists.Imported imported = lists.of(id)
                    .orElseThrow(() -> new IllegalArgumentException(
                            "This server no longer has the file. Press Edit, and choose it again"));
            ImportOptions options = choices(id).orElseThrow(DraftPages::gone).optionsIn(form);
            return "redirect:/newsletters/"
                    + drafts.fromFile(
                            newsletters.findDraft(id).orElseThrow(DraftPages::gone), imported.file(), options, id);
        } catch (IllegalArgumentException refused) {
            return back(id, refused, next);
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

    /** If the page shows other choices than the draft was read with, it reads the file again and sends nothing yet. */
    @PostMapping("/start")
    String start(@PathVariable long id, @RequestParam MultiValueMap<String, String> form, RedirectAttributes next)
            throws IOException {
        Optional<ColumnChoices> choices = choices(id);
        if (choices.filter(shown -> shown.isChangedBy(form)).isPresent()) {
            next.addFlashAttribute(
                    "notice",
                    "Nothing was sent yet. The file was read again with your choices: check who gets it, and press Send");
            return reread(id, form, next);
        }
        try {
            choices.ifPresent(shown -> shown.requireAnswers(form));
        } catch (IllegalArgumentException refused) {
            return back(id, refused, next);
        }
        newsletters.start(id);
        lists.forget(id);
        return "redirect:/newsletters/" + id;
    }

    @PostMapping("/discard")
    String discard(@PathVariable long id) {
        if (!drafts.discard(id) && newsletters.find(id).isPresent()) {
            throw new ResponseStatusException(
                    HttpStatus.CONFLICT,
                    "It is already being sent, or has been, so it was not discarded. To stop it, cancel it in the console");
        }
        return "redirect:/";
    }

    private Optional<ColumnChoices> choices(long id) {
        ImportOptions options =
                lists.of(id).map(RecipientLists.Imported::options).orElse(ImportOptions.defaults());
        return newsletters.findImportReport(id).map(report -> new ColumnChoices(report, options));
    }

    private static String back(long id, IllegalArgumentException refused, RedirectAttributes next) {
        next.addFlashAttribute("notice", refused.getMessage());
        return "redirect:/newsletters/" + id;
    }

    private static ResponseStatusException gone() {
        return new ResponseStatusException(HttpStatus.NOT_FOUND);
    }
}
