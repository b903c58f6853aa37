package dev.rowcall.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.rowcall.NonRetryableException;
import dev.rowcall.RetryAfterException;
import dev.rowcall.task.Errors;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** JSON that another version of a class wrote, or that someone typed. */
class ChangedClassesTest {

    private final Payloads payloads = new Payloads(JsonMapper.shared());

    record Charge(long amountCents, String card) {}

    record Aliased(@JsonAlias("cents") long amountCents, String card) {}

    @JsonIgnoreProperties("note")
    record Ignoring(long amountCents, String card) {}

    record Basket(List<Charge> charges, Map<String, Charge> byMail) {}

    record Checked(String card) {
        Checked {
            if (card.equals("later")) {
                throw new RetryAfterException(Duration.ofMinutes(1));
            }
            throw new IllegalArgumentException("Not a card: " + card);
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    @JsonSubTypes(@JsonSubTypes.Type(Refund.class))
    interface Movement {}

    record Refund(long amountCents) implements Movement {}

    public static class Derived {
        public long amountCents;
        public String card;

        public long getEuros() {
            return amountCents / 100;
        }
    }

    @Test
    void aPropertyThatLooksRenamedMakesItUnreadableAtAnyDepth() {
        Map.<String, Class<?>>of(
                        "{'cents': 900, 'card': 'visa'}", Charge.class,
                        "{'card': 'visa', 'cents': 900}", Derived.class,
                        "{'charges': [{'cents': 900, 'card': 'visa'}], 'byMail': {}}", Basket.class,
                        "{'@type': 'ChangedClassesTest$Refund', 'cents': 900}", Movement.class)
                .forEach((json, type) -> assertThatThrownBy(() -> read(json, type))
                        .isInstanceOf(NonRetryableException.class)
                        .hasMessageContainingAll("[cents]", "[amountCents]", "@JsonAlias"));
    }

    @Test
    void onlyAddingOrOnlyRemovingStillWorksAndSoDoesWhatTheClassAllows() {
        assertThat(read("{'amountCents': 900}", Charge.class)).isEqualTo(new Charge(900, null));
        assertThat(read("{'amountCents': 900, 'card': null, 'note': {'a': [1]}}", Charge.class))
                .isEqualTo(new Charge(900, null));
        assertThat(read("{'cents': 900, 'card': 'visa', 'note': 1}", Aliased.class))
                .isEqualTo(new Aliased(900, "visa"));
        assertThat(read("{'amountCents': 900, 'note': 1}", Ignoring.class)).isEqualTo(new Ignoring(900, null));
        assertThat(read("{'amountCents': 900, 'euros': 9}", Derived.class))
                .hasFieldOrPropertyWithValue("amountCents", 900L);
        assertThat(read("{'charges': [{'amountCents': 1}], 'byMail': {}, 'note': 1}", Basket.class))
                .isEqualTo(new Basket(List.of(new Charge(1, null)), Map.of()));
    }

    @Test
    void anErrorNamesThePlaceAndNoValue() {
        Map.<String, Class<?>>of(
                        "{'charges': [{'amountCents': 'secret'}]}", Basket.class,
                        "{'byMail': {'secret': {'amountCents': []}}}", Basket.class,
                        "{'card': 'secret'}", Checked.class,
                        "{'card': secret}", Charge.class)
                .forEach((json, type) -> assertThat(Errors.forStorage(catchThrowable(() -> read(json, type))))
                        .contains("cannot be read as")
                        .doesNotContain("secret"));
        assertThatThrownBy(() -> read("{'charges': [{'amountCents': 'secret'}]}", Basket.class))
                .hasMessageContaining("at $.charges[0].amountCents, the value does not fit long");
    }

    @Test
    void aDeserializerMayAskForARetry() {
        assertThatThrownBy(() -> read("{'card': 'later'}", Checked.class)).isInstanceOf(RetryAfterException.class);
    }

    private Object read(String json, Class<?> type) {
        return payloads.read(json.replace('\'', '"'), type);
    }
}
