package dev.rowcall.sample;

import dev.rowcall.newsletter.ImportOptions;
import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.NewsletterInfo;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.server.ResponseStatusException;

@RestController
@RequestMapping("/api/newsletters")
class NewsletterApi {

    record Created(long id, long added, long duplicates, long invalid, long suppressed, List<LeftOut> problems) {}

    record LeftOut(long line, String reason) {}

    record Counts(NewsletterStatus status, long notSent, long processing, long sent, long failed, long skipped) {}

    private final Mailings mailings;
    private final Newsletters newsletters;

    NewsletterApi(Mailings mailings, Newsletters newsletters) {
        this.mailings = mailings;
        this.newsletters = newsletters;
    }

    @PostMapping(consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
    ResponseEntity<Created> create(
            @RequestParam String subject,
            @RequestParam String content,
            @RequestParam MultipartFile recipients,
            @RequestParam(defaultValue = "") String charset)
            throws IOException {
        Mailings.Created started = mailings.sendToFile(
                NewsletterDraft.of(subject, content),
                recipients,
                ImportOptions.defaults().withCharset(Mailings.charset(charset)));
        ImportReport report = started.report();
        return ResponseEntity.created(URI.create("/api/newsletters/" + started.id()))
                .body(new Created(
                        started.id(),
                        report.added(),
                        report.duplicates(),
                        report.invalid(),
                        report.suppressed(),
                        report.problems().stream()
                                .map(problem -> new LeftOut(problem.line(), problem.reason()))
                                .toList()));
    }

    @GetMapping("/{id}")
    Counts counts(@PathVariable long id) {
        NewsletterInfo now = newsletters
                .find(id)
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no newsletter " + id));
        return new Counts(now.status(), now.notSent(), now.processing(), now.sent(), now.failed(), now.skipped());
    }
}
