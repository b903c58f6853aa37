package dev.rowcall.sample;

import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.NewsletterInfo;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

@Controller
class NewsletterPages {

    private static final String EXAMPLE = """
            <h1>Hello{{#name}} {{name}}{{/name}}</h1>
            <p>Here is what is new.</p>
            <p><a href="{{unsubscribeUrl}}">Unsubscribe</a></p>""";

    /** What the user typed, shown again if it is refused. */
    public record Form(
            String subject, String content, @Nullable Integer demoRecipients, String charset) {}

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

    private final Mailings mailings;
    private final Newsletters newsletters;

    NewsletterPages(Mailings mailings, Newsletters newsletters) {
        this.mailings = mailings;
        this.newsletters = newsletters;
    }

    @GetMapping("/")
    String home(Model model) {
        return showForm(model, new Form("Our winter news", EXAMPLE, 5_000, ""));
    }

    @PostMapping("/newsletters")
    String draft(
            Form form,
            @RequestParam(required = false) @Nullable MultipartFile recipients,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response)
            throws IOException {
        try {
            NewsletterDraft draft = NewsletterDraft.of(form.subject(), form.content());
            Mailings.Created created = recipients != null && StringUtils.hasText(recipients.getOriginalFilename())
                    ? mailings.draftForFile(draft, recipients, Objects.toString(form.charset(), ""))
                    : mailings.draftForDemoRecipients(draft, Objects.requireNonNullElse(form.demoRecipients(), 0));
            next.addFlashAttribute("report", created.report());
            return "redirect:/newsletters/" + created.id();
        } catch (IllegalArgumentException badInput) {
            response.setStatus(HttpStatus.BAD_REQUEST.value());
            return showForm(model.addAttribute("refusal", badInput.getMessage()), form);
        }
    }

    @GetMapping("/newsletters/{id}")
    String check(@PathVariable long id, Model model) {
        NewsletterInfo now = newsletters.find(id).orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
        model.addAttribute("newsletter", now);
        if (now.status() != NewsletterStatus.DRAFT) {
            return "redirect:/rowcall/newsletters/" + id;
        }
        newsletters.preview(id).ifPresent(mail -> model.addAttribute("mail", Preview.of(mail)));
        return "draft";
    }

    @PostMapping("/newsletters/{id}/test")
    String sendTest(@PathVariable long id, @RequestParam String email, RedirectAttributes next) {
        try {
            newsletters.sendTest(id, email);
            next.addFlashAttribute("notice", "A test mail has gone to " + email);
        } catch (IllegalArgumentException | IllegalStateException refused) {
            next.addFlashAttribute("notice", refused.getMessage());
        }
        return "redirect:/newsletters/" + id;
    }

    @PostMapping("/newsletters/{id}/start")
    String start(@PathVariable long id) {
        newsletters.start(id);
        return "redirect:/rowcall/newsletters/" + id;
    }

    @PostMapping("/newsletters/{id}/discard")
    String discard(@PathVariable long id) {
        newsletters
                .find(id)
                .filter(now -> now.status() == NewsletterStatus.DRAFT)
                .ifPresent(draft -> newsletters.purge(id));
        return "redirect:/";
    }

    private static String showForm(Model model, Form form) {
        model.addAttribute("form", form);
        return "home";
    }
}
