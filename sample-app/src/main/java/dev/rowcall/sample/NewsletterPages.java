package dev.rowcall.sample;

import dev.rowcall.newsletter.NewsletterDraft;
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

    private static final int LISTED = 8;

    /** What the user typed, shown again if it is refused. */
    public record Form(
            String subject, String content, @Nullable Integer demoRecipients, String charset) {}

    private final Mailings mailings;
    private final Newsletters newsletters;

    NewsletterPages(Mailings mailings, Newsletters newsletters) {
        this.mailings = mailings;
        this.newsletters = newsletters;
    }

    @GetMapping("/")
    String home(Model model) {
        return showForm(model, new Form("Our winter news", "<h1>Hello</h1>\n<p>Here is what is new.</p>", 5_000, ""));
    }

    @PostMapping("/newsletters")
    String send(
            Form form,
            @RequestParam(required = false) @Nullable MultipartFile recipients,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response)
            throws IOException {
        try {
            NewsletterDraft draft = NewsletterDraft.of(form.subject(), form.content());
            Mailings.Started started = recipients != null && StringUtils.hasText(recipients.getOriginalFilename())
                    ? mailings.sendToFile(draft, recipients, Objects.toString(form.charset(), ""))
                    : mailings.sendToDemoRecipients(draft, Objects.requireNonNullElse(form.demoRecipients(), 0));
            next.addFlashAttribute("report", started.report());
            return "redirect:/newsletters/" + started.id();
        } catch (IllegalArgumentException badInput) {
            response.setStatus(HttpStatus.BAD_REQUEST.value());
            return showForm(model.addAttribute("refusal", badInput.getMessage()), form);
        }
    }

    @GetMapping("/newsletters/{id}")
    String progress(@PathVariable long id, Model model) {
        model.addAttribute(
                "newsletter",
                newsletters.progress(id).orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND)));
        return "newsletter";
    }

    @PostMapping("/newsletters/{id}/{step:pause|resume|cancel}")
    String steer(@PathVariable long id, @PathVariable String step) {
        switch (step) {
            case "pause" -> newsletters.pause(id);
            case "resume" -> newsletters.resume(id);
            default -> newsletters.cancel(id);
        }
        return "redirect:/newsletters/" + id;
    }

    private String showForm(Model model, Form form) {
        model.addAttribute("form", form);
        model.addAttribute(
                "newsletters",
                newsletters.latest(LISTED).stream()
                        .flatMap(id -> newsletters.progress(id).stream())
                        .toList());
        return "home";
    }
}
