package dev.rowcall.store.standard;

import dev.rowcall.engine.Errors;
import dev.rowcall.store.Inserts;
import dev.rowcall.store.Tx;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Inserts a row at a time. Here a statement that fails leaves its transaction usable, so a duplicate is caught. */
final class StandardInserts implements Inserts {

    private static final Pattern DUPLICATE = Pattern.compile("23505");

    @Override
    public boolean ifAbsent(Tx tx, String insert, @Nullable Object... arguments) {
        return unlessDuplicate(() -> tx.update(insert, arguments)).isPresent();
    }

    @Override
    public long newsletter(Tx tx, String content, @Nullable String subject, @Nullable String from, boolean template) {
        String insert = """
                insert into %s (newsletter_content, newsletter_subject, newsletter_from, newsletter_template, newsletter_status)
                values (?, ?, ?, ?, 'DRAFT')""".formatted(tx.table("newsletter"));
        // Each try uses up an id.
        return Stream.generate(() -> unlessDuplicate(() -> tx.insert(insert, content, subject, from, template)))
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow();
    }

    @Override
    public Set<String> recipients(Tx tx, long newsletterId, List<NewRecipient> recipients) {
        String insert = """
                insert into %s (newsletter_id, newsletter_recipient_email, newsletter_recipient_name, newsletter_recipient_fields)
                values (?, ?, ?, ?)""".formatted(tx.table("newsletter_recipient"));
        return recipients.stream()
                .filter(recipient ->
                        ifAbsent(tx, insert, newsletterId, recipient.email(), recipient.name(), recipient.fields()))
                .map(NewRecipient::email)
                .collect(Collectors.toSet());
    }

    private static <T> Optional<T> unlessDuplicate(Supplier<T> insert) {
        try {
            return Optional.of(insert.get());
        } catch (DataAccessException error) {
            if (Errors.hasSqlState(error, DUPLICATE)) {
                return Optional.empty();
            }
            throw error;
        }
    }
}
