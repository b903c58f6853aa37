package dev.rowcall.newsletter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import org.junit.jupiter.api.Test;

class DraftsTest extends DatabaseTest {

    @Test
    void aDraftCanBeEditedWithinTheColumnsThatWereStored() {
        App app = start(LeanApplication.class);
        Newsletters newsletters = app.newsletters();
        long id = app.draft("News", "Hello {{city}}", "email,city,shop\nann@example.com,Oslo,North");

        assertThat(newsletters.edit(id, NewsletterDraft.of("For {{city}}", "Bye")))
                .isTrue();

        assertThat(newsletters.findDraft(id).orElseThrow().content()).isEqualTo("Bye");
        assertThat(newsletters.preview(id).orElseThrow().subject()).isEqualTo("For Oslo");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> newsletters.edit(id, NewsletterDraft.of("News", "{{shop}}")))
                .withMessageContaining("stored without shop");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> newsletters.edit(id, NewsletterDraft.of("News", "Leave at *|UNSUB|*")))
                .withMessageContaining("line 1");
        newsletters.start(id);
        assertThat(newsletters.edit(id, NewsletterDraft.of("Late", "Late"))).isFalse();
    }
}
