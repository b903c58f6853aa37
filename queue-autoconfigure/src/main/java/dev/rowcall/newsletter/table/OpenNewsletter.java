package dev.rowcall.newsletter.table;

import dev.rowcall.engine.Content;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.store.QueueTable;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A newsletter as one claim read it, shared by that claim's deliveries. */
record OpenNewsletter(RowcallNewsletter row, NewsletterDefaults defaults) implements QueueTable.Lane {

    @Override
    public Instant openSince() {
        return Objects.requireNonNullElse(row.sendAt, Instant.EPOCH);
    }

    @Override
    public Content content(String queue, long id, List<@Nullable Object> values) {
        return new Delivery(this, id, Objects.toString(values.get(0), ""), Optional.ofNullable((String) values.get(1)));
    }

    private record Delivery(OpenNewsletter newsletter, long recipientId, String email, Optional<String> name)
            implements NewsletterDelivery, Content {

        @Override
        public long newsletterId() {
            return newsletter.row.id;
        }

        @Override
        public String subject() {
            return Objects.requireNonNullElse(newsletter.row.subject, newsletter.defaults.subject());
        }

        @Override
        public String content() {
            return newsletter.row.content;
        }

        @Override
        public Optional<String> from() {
            return Optional.ofNullable(newsletter.row.sender).or(() -> Optional.ofNullable(newsletter.defaults.from()));
        }

        @Override
        public String key() {
            return newsletter.row.token + "." + recipientId;
        }

        @Override
        public Map<String, String> headers() {
            return Map.of();
        }

        @Override
        public Object payload(Type type) {
            return this;
        }

        @Override
        public String toString() {
            return "Newsletter " + newsletterId() + " to recipient " + recipientId;
        }
    }
}
