package dev.rowcall.sample;

import dev.rowcall.newsletter.ImportOptions;
import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.Newsletters;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.springframework.core.io.InputStreamSource;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Creates a newsletter and gives it its recipients: all of that, or nothing. */
@Service
class Mailings {

    record Created(long id, ImportReport report) {}

    private final Newsletters newsletters;

    Mailings(Newsletters newsletters) {
        this.newsletters = newsletters;
    }

    @Transactional(rollbackFor = IOException.class)
    Created sendToFile(NewsletterDraft draft, InputStreamSource file, ImportOptions options) throws IOException {
        Created created = draftForFile(draft, file, options);
        newsletters.start(created.id());
        return created;
    }

    @Transactional(rollbackFor = IOException.class)
    Created draftForFile(NewsletterDraft draft, InputStreamSource file, ImportOptions options) throws IOException {
        long id = newsletters.create(draft);
        return new Created(id, newsletters.importRecipients(id, file.getInputStream(), options));
    }

    @Transactional
    long draftForDemoRecipients(NewsletterDraft draft, int count) {
        long id = newsletters.create(draft);
        newsletters.addRecipients(
                id,
                () -> IntStream.rangeClosed(1, count)
                        .mapToObj("Reader %1$d <reader-%1$d@example.com>"::formatted)
                        .iterator());
        return id;
    }

    static Charset charset(String name) {
        try {
            return name.isBlank() ? StandardCharsets.UTF_8 : Charset.forName(name.strip());
        } catch (IllegalArgumentException unknown) {
            throw new IllegalArgumentException("The charset '" + name + "' is unknown. Give one such as windows-1252");
        }
    }
}
