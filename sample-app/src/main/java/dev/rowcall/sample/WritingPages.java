package dev.rowcall.sample;

import dev.rowcall.newsletter.ImportOptions;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.Newsletters;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.servlet.autoconfigure.MultipartProperties;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;
import org.springframework.util.unit.DataSize;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.server.ResponseStatusException;

/** The form on which a newsletter is written or edited. */
@Controller
class WritingPages {

    private static final int MAX_DEMO_RECIPIENTS = 1_000_000;
    private static final String EXAMPLE = """
            <h1>Hello{{#name}} {{name}}{{/name}}</h1>
            <p>Here is what is new.</p>
            <p><a href="{{unsubscribeUrl}}">Unsubscribe</a></p>""";

    /**
     * What the user typed, shown again if it is refused.
     *
     * @param draft the one that is being edited
     * @param upload the token of a file that came with an earlier try
     */
    public record Form(
            String subject,
            String content,
            @Nullable Long draft,
            @Nullable String upload,
            @Nullable String charset,
            @Nullable String demoRecipients) {}

    private final Newsletters newsletters;
    private final Drafts drafts;
    private final RecipientLists lists;
    private final OncePerForm forms;
    private final boolean demo;
    private final DataSize largestFile;

    WritingPages(
            Newsletters newsletters,
            Drafts drafts,
            RecipientLists lists,
            OncePerForm forms,
            MultipartProperties uploads,
            @Value("${sample.demo-recipients:${sample.inbox.enabled:false}}") boolean demo) {
        this.newsletters = newsletters;
        this.drafts = drafts;
        this.lists = lists;
        this.largestFile = uploads.getMaxFileSize();
        this.forms = forms;
        this.demo = demo;
    }

    @GetMapping("/")
    String write(Model model) {
        model.addAttribute("drafts", drafts.all());
        return show(model, new Form("Our winter news", EXAMPLE, null, null, null, demo ? "5000" : null));
    }

    @GetMapping("/newsletters/{id}/edit")
    String edit(@PathVariable long id, Model model) {
        NewsletterDraft draft = drafts.find(id)
                .flatMap(found -> newsletters.findDraft(id))
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
        return show(model, new Form(draft.subject(), draft.content(), id, null, null, null));
    }

    @PostMapping("/newsletters")
    String save(
            Form typed,
            @RequestParam(required = false) @Nullable String once,
            @RequestParam(required = false) @Nullable MultipartFile recipients,
            Model model,
            HttpServletResponse response)
            throws IOException {
        Form form = recipients != null && StringUtils.hasText(recipients.getOriginalFilename())
                ? new Form(
                        typed.subject(),
                        typed.content(),
                        typed.draft(),
                        lists.keep(recipients).token(),
                        typed.charset(),
                        null)
                : typed;
        try {
            return "redirect:/newsletters/" + forms.make(once, () -> save(form)) + "?saved";
        } catch (IllegalArgumentException badInput) {
            response.setStatus(HttpStatus.BAD_REQUEST.value());
            return show(model.addAttribute("refusal", badInput.getMessage()), form);
        }
    }

    private long save(Form form) throws IOException {
        NewsletterDraft draft = NewsletterDraft.of(form.subject(), form.content());
        if (StringUtils.hasText(form.upload())) {
            RecipientLists.Upload file = lists.upload(form.upload())
                    .orElseThrow(() -> new IllegalArgumentException("Choose the recipient file again"));
            return drafts.fromFile(
                    draft,
                    file,
                    ImportOptions.defaults().withCharset(Mailings.charset(Objects.toString(form.charset(), ""))),
                    form.draft());
        }
        if (demo && StringUtils.hasText(form.demoRecipients())) {
            return drafts.fromDemoRecipients(
                    draft,
                    WholeNumbers.parse("demo recipients", form.demoRecipients(), MAX_DEMO_RECIPIENTS),
                    form.draft());
        }
        Long edited = form.draft();
        Assert.notNull(edited, "Choose a recipient file");
        return drafts.edit(edited, draft);
    }

    private String show(Model model, Form form) {
        model.addAttribute("form", form)
                .addAttribute(
                        "editing",
                        Optional.ofNullable(form.draft()).flatMap(drafts::find).orElse(null))
                .addAttribute(
                        "kept",
                        Optional.ofNullable(form.upload())
                                .flatMap(lists::upload)
                                .orElse(null))
                .addAttribute("demo", demo)
                .addAttribute("largestFile", largestFile);
        return "home";
    }
}
