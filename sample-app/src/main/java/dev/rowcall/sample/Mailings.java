package dev.rowcall.sample;

import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.Newsletters;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.util.Assert;
import org.springframework.web.multipart.MultipartFile;

/** Creates a newsletter and gives it its recipients: all of that, or nothing. */
@Service
class Mailings {

    static final int MAX_DEMO_RECIPIENTS = 1_000_000;

    record Created(long id, ImportReport report) {}

    private final Newsletters newsletters;

    Mailings(Newsletters newsletters) {
        this.newsletters = newsletters;
    }

    @Transactional(rollbackFor = IOException.class)
    Created sendToFile(NewsletterDraft draft, MultipartFile file, String charset) throws IOException {
        Created created = draftForFile(draft, file, charset);
        newsletters.start(created.id());
        return created;
    }

    @Transactional(rollbackFor = IOException.class)
    Created draftForFile(NewsletterDraft draft, MultipartFile file, String charset) throws IOException {
        Charset encoding = charset(charset);
        long id = newsletters.create(draft);
        return new Created(id, newsletters.importRecipients(id, file.getInputStream(), encoding));
    }

    @Transactional
    Created draftForDemoRecipients(NewsletterDraft draft, int count) {
        Assert.isTrue(
                count >= 1 && count <= MAX_DEMO_RECIPIENTS,
                "Choose a recipient file, or from 1 to " + MAX_DEMO_RECIPIENTS + " demo recipients");
        long id = newsletters.create(draft);
        Iterable<String> addresses = () -> IntStream.rangeClosed(1, count)
                .mapToObj("Reader %1$d <reader-%1$d@example.com>"::formatted)
                .iterator();
        return new Created(id, newsletters.addRecipients(id, addresses));
    }

    private static Charset charset(String name) {
        try {
            return name.isBlank() ? StandardCharsets.UTF_8 : Charset.forName(name.strip());
        } catch (IllegalArgumentException unknown) {
            throw new IllegalArgumentException("The charset '" + name + "' is unknown. Give one such as windows-1252");
        }
    }
}
