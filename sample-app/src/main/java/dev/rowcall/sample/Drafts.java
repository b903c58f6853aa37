package dev.rowcall.sample;

import dev.rowcall.newsletter.ImportOptions;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.NewsletterInfo;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.FileSystemResource;
import org.springframework.stereotype.Service;
import org.springframework.util.Assert;

/** The drafts of the sample's pages. A draft's recipients cannot be replaced, so another list makes another draft. */
@Service
class Drafts {

    private static final int MOST_LISTED = 50;

    private final Newsletters newsletters;
    private final Mailings mailings;
    private final RecipientLists lists;

    Drafts(Newsletters newsletters, Mailings mailings, RecipientLists lists) {
        this.newsletters = newsletters;
        this.mailings = mailings;
        this.lists = lists;
    }

    /** Returns the drafts among the latest newsletters. */
    List<NewsletterInfo> all() {
        return newsletters.latest(MOST_LISTED).stream()
                .flatMap(id -> find(id).stream())
                .toList();
    }

    Optional<NewsletterInfo> find(long id) {
        return newsletters.find(id).filter(now -> now.status() == NewsletterStatus.DRAFT);
    }

    long fromFile(NewsletterDraft draft, RecipientLists.Upload file, ImportOptions options, @Nullable Long replaced)
            throws IOException {
        requireDraft(replaced);
        Mailings.Created created = mailings.draftForFile(draft, new FileSystemResource(file.path()), options);
        lists.remember(created.id(), new RecipientLists.Imported(file, options));
        Optional.ofNullable(replaced).ifPresent(this::discard);
        return created.id();
    }

    long fromDemoRecipients(NewsletterDraft draft, int count, @Nullable Long replaced) {
        requireDraft(replaced);
        long id = mailings.draftForDemoRecipients(draft, count);
        Optional.ofNullable(replaced).ifPresent(this::discard);
        return id;
    }

    /** Reads its file again if the new text needs that, as for another column. */
    long edit(long id, NewsletterDraft draft) throws IOException {
        requireDraft(id);
        try {
            newsletters.edit(id, draft);
            return id;
        } catch (IllegalArgumentException refused) {
            RecipientLists.Imported imported = lists.of(id).orElseThrow(() -> refused);
            return fromFile(draft, imported.file(), imported.options(), id);
        }
    }

    /** Returns false if it is no draft. */
    boolean discard(long id) {
        lists.forget(id);
        return find(id).isPresent() && newsletters.purge(id);
    }

    private void requireDraft(@Nullable Long id) {
        Assert.isTrue(
                id == null || find(id).isPresent(),
                "That draft has been sent or discarded. Choose recipients to make a new one of this text");
    }
}
