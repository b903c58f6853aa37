package dev.rowcall.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.rowcall.NonRetryableException;
import dev.rowcall.harness.Log;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TimeZone;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

class PayloadsTest {
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    sealed interface Event {}

    @JsonTypeName("paid")
    record Paid(BigDecimal amount, ZonedDateTime at, Map<String, Object> notes) implements Event {}

    @JsonTypeName("shipped")
    record Shipped(OffsetDateTime at, List<Event> after) implements Event {}

    @JsonTypeName("closed")
    record Closed() implements Event {}

    @JsonTypeName("state")
    enum State implements Event {
        OPEN
    }

    record Envelope<T>(String id, T body) {}

    static class Basket {
        public final Map<String, Integer> counts = new HashMap<>();
        private final List<String> items = new ArrayList<>();
        private final long cents;
        private final boolean isGift;
        private transient String cache = "none";

        @JsonIgnore
        private String secret;

        Basket(long price, boolean isGift) {
            this.cents = price;
            this.isGift = isGift;
        }

        public List<String> getItems() {
            return Collections.unmodifiableList(items);
        }

        public long getCents() {
            return cents;
        }

        public boolean isGift() {
            return isGift;
        }

        public List<String> getLabels() {
            return List.of("derived", Long.toString(System.nanoTime()));
        }
    }

    /** It has no way to be read, and is worked out in the constructor. */
    static class Total {
        private final int sum;

        private Total(int sum) {
            this.sum = sum;
        }

        public int getValue() {
            return sum;
        }
    }

    public static class Bill {
        private final int net;
        private final Total total;

        public Bill(int net) {
            this.net = net;
            this.total = new Total(2 * net);
        }

        public int getNet() {
            return net;
        }

        public Total getTotal() {
            return total;
        }
    }

    static class Misnamed {
        private long cents;

        public long getAmount() {
            return cents;
        }
    }

    static class Hidden {
        public String name = "shown";
        private String pin;
    }

    static class Animal {
        public String name = "Rex";
    }

    static class Dog extends Animal {
        public String breed = "collie";
    }

    record Kennel(List<Animal> animals) {}

    record Stamped(Timestamp at) {}

    record Pack(Set<Animal> animals) {}

    record Rounded(@JsonFormat(pattern = "uuuu-MM-dd HH:mm") LocalDateTime minute) {}

    static class Tidy {
        public final Set<String> steps = new LinkedHashSet<>();
        private List<String> notes;
        private String name;

        public List<String> getNotes() {
            return notes;
        }

        public void setNotes(List<String> notes) {
            this.notes = notes == null ? List.of() : notes;
        }

        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name == null ? null : name.strip();
        }

        public long getAge() {
            return System.nanoTime();
        }
    }

    private final Payloads payloads = new Payloads(JsonMapper.shared());
    private final Log log = new Log().attach();

    @AfterEach
    void detach() {
        log.close();
    }

    @Test
    void finalFieldsAndConstructorsWithOtherNamesArriveWhole() {
        Basket basket = new Basket(1999, true);
        basket.items.add("seeds");
        basket.counts.put("seeds", 3);
        basket.cache = "warm";
        basket.secret = "kept back";

        assertThat(roundTrip(basket, Basket.class))
                .usingRecursiveComparison()
                .ignoringFields("cache", "secret")
                .isEqualTo(basket);
        assertThat(roundTrip(new Bill(4), Bill.class))
                .usingRecursiveComparison()
                .isEqualTo(new Bill(4));
        assertThat(log.warnings()).isEmpty();
    }

    @Test
    void aClassThatTidiesItsValuesIsNotRefused() {
        Tidy tidy = new Tidy();
        tidy.steps.addAll(List.of("pay", "pack", "ship", "bill"));

        assertThat(((Tidy) roundTrip(tidy, Tidy.class)).steps).containsExactlyElementsOf(tidy.steps);
        assertThat(((Tidy) payloads.read("{\"steps\": null}", Tidy.class)).steps)
                .isEmpty();
        assertThat(log.warnings()).isEmpty();

        tidy.setName(" Ann ");
        assertThat(((Tidy) roundTrip(tidy, Tidy.class)).name).isEqualTo("Ann");
    }

    @Test
    void aFinalFieldThatCannotBeReadFailsTheJob() {
        assertThatThrownBy(() -> payloads.read("{\"items\": {}}", Basket.class))
                .isInstanceOf(NonRetryableException.class)
                .hasMessageContaining("$.items");
    }

    @ParameterizedTest
    @CsvSource({
        "19.9, Double",
        "19.90, Double",
        "0.30000000000000004, Double",
        "1.0E-5, Double",
        "12345678901234567.89, BigDecimal",
        "0.10000000000000000001, BigDecimal",
        "1E+400, BigDecimal",
        "1E-400, BigDecimal"
    })
    void anUntypedNumberKeepsItsDigits(BigDecimal number, String type) {
        Paid buffered = (Paid) payloads.read("{\"notes\": {\"n\": " + number + "}, \"kind\": \"paid\"}", Event.class);

        for (Object arrived : List.of(
                roundTrip(number, Object.class),
                roundTrip(number, Number.class),
                ((JsonNode) roundTrip(number, JsonNode.class)).numberValue(),
                buffered.notes().get("n"))) {
            assertThat(arrived.getClass().getSimpleName()).isEqualTo(type);
            assertThat(new BigDecimal(arrived.toString())).isEqualByComparingTo(number);
        }
    }

    @Test
    void aTimeWithAZoneCanBeTakenWithout() {
        ZonedDateTime time = ZonedDateTime.parse("2027-03-01T00:30+01:00[Europe/Berlin]");

        assertThat(roundTrip(time, Date.class)).isEqualTo(Date.from(time.toInstant()));
        assertThat(roundTrip(time, Instant.class)).isEqualTo(time.toInstant());
        assertThat(roundTrip(time, OffsetDateTime.class)).isEqualTo(time.toOffsetDateTime());
    }

    @Test
    void aLossIsRefusedWhetherOrNotTheListenerIsKnown() {
        Misnamed misnamed = new Misnamed();
        misnamed.cents = 5;
        Kennel kennel = new Kennel(List.of(new Dog()));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> roundTrip(misnamed, Misnamed.class))
                .withMessageContainingAll("'amount'", Misnamed.class.getName());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> roundTrip(kennel, Kennel.class))
                .withMessageContainingAll("'breed'", Dog.class.getName());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> roundTrip(new Pack(Set.of(new Dog())), Pack.class))
                .withMessageContaining("'breed'");
        assertThat(roundTrip(new Misnamed(), Misnamed.class))
                .as("with nothing to lose")
                .isNotNull();

        assertThat(List.of(Map.of("a", List.of(misnamed)), new Envelope<>("b", misnamed)))
                .allSatisfy(payload -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> payloads.write("elsewhere", payload))
                        .withMessageContaining("'amount'"));
    }

    @Test
    void aFieldThatJsonLeavesOutOrRoundsIsRefusedByItsName() {
        Hidden hidden = new Hidden();
        hidden.pin = "1234";

        Map.<String, ThrowingCallable>of(
                        "'pin'", () -> roundTrip(hidden, Hidden.class),
                        "'breed'", () -> roundTrip(new Dog(), Animal.class),
                        "'at'",
                                () -> roundTrip(
                                        new Stamped(Timestamp.from(Instant.ofEpochSecond(1, 1))), Stamped.class),
                        "'minute'", () -> roundTrip(new Rounded(LocalDateTime.of(2027, 1, 1, 0, 0, 30)), Rounded.class))
                .forEach((name, enqueue) ->
                        assertThatIllegalArgumentException().isThrownBy(enqueue).withMessageContaining(name));
    }

    @Test
    void aClassThatOnlyAnotherListenerCouldReadIsWarnedOf() {
        payloads.write("elsewhere", new Total(1));

        assertThat(log.warnings()).singleElement().asString().contains("Total cannot be read back");
    }

    @Test
    void theApplicationsModulesApplyAndItsMapperStaysAsItWas() {
        JsonMapper own = JsonMapper.builder()
                .addModule(new SimpleModule().addSerializer(Long.class, ToStringSerializer.instance))
                .build();
        List<Object> payload = List.of(7L, new Closed());

        assertThat(new Payloads(own).write("work", payload)).isEqualTo("[\"7\",{\"kind\":\"closed\"}]");
        assertThat(own.writeValueAsString(payload)).isEqualTo("[\"7\",{}]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void generatedPayloadsArriveEqual(boolean customised) {
        Payloads under = customised
                ? new Payloads(JsonMapper.builder()
                        .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                        .defaultTimeZone(TimeZone.getTimeZone("Asia/Tokyo"))
                        .enable(DateTimeFeature.WRITE_DATES_AS_TIMESTAMPS)
                        .build())
                : payloads;
        Random random = new Random(7);
        for (int round = 0; round < 500; round++) {
            Event event = event(random, 3);
            Map.of(
                            event,
                            new TypeReference<Event>() {},
                            List.of(event),
                            new TypeReference<List<Event>>() {},
                            Map.of("key", event),
                            new TypeReference<Map<String, Event>>() {},
                            new Envelope<>("id", Set.of(event)),
                            new TypeReference<Envelope<Set<Event>>>() {},
                            new Envelope<>("id", Optional.of(event)),
                            new TypeReference<Envelope<Optional<Event>>>() {})
                    .forEach((payload, type) -> {
                        under.expect("work", type.getType());
                        assertThat(under.read(under.write("work", payload), type.getType()))
                                .isEqualTo(payload);
                    });
        }
        assertThat(log.warnings()).isEmpty();
    }

    private static Event event(Random random, int depth) {
        List<String> zones = ZoneId.getAvailableZoneIds().stream()
                .filter(id -> id.contains("/"))
                .sorted()
                .toList();
        ZonedDateTime time = Instant.ofEpochSecond(random.nextLong(4_000_000_000L), random.nextInt(1_000_000_000))
                .atZone(ZoneId.of(zones.get(random.nextInt(zones.size()))));
        BigDecimal big = new BigDecimal(new BigInteger(100, random).setBit(100).setBit(0), 1 + random.nextInt(20));
        String text = random.ints(8, 0, 0x11000)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        return switch (random.nextInt(depth > 0 ? 5 : 3)) {
            case 0 ->
                new Paid(
                        big,
                        time,
                        Map.of(
                                "big",
                                big,
                                "double",
                                Math.scalb(random.nextDouble(), random.nextInt(-900, 900)),
                                "whole",
                                big.unscaledValue(),
                                "text",
                                List.of(text)));
            case 1 -> new Closed();
            case 2 -> State.OPEN;
            default ->
                new Shipped(time.toOffsetDateTime(), List.of(event(random, depth - 1), event(random, depth - 1)));
        };
    }

    private Object roundTrip(Object payload, Type type) {
        payloads.expect("work", type);
        return payloads.read(payloads.write("work", payload), type);
    }
}
