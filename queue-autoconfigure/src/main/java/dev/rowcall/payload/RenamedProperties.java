package dev.rowcall.payload;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.util.TokenBuffer;

/**
 * Makes a mapper refuse an object that has a property which its class does not know, and lacks one that it does. One has then probably been
 * renamed or misspelled, and would arrive as zero or null. It reads each object twice, so it is only for JSON that has an unknown property.
 */
final class RenamedProperties extends SimpleModule {

    private static final long serialVersionUID = 1L;

    /** Its message has names, and no value. */
    static final class Found extends DatabindException {

        private static final long serialVersionUID = 1L;

        Found(Class<?> type, Collection<String> unknown, Collection<String> missing) {
            super(
                    ("the JSON has %s, which %s does not know, and lacks %s. If a property was renamed, give it @JsonAlias with its old name."
                                    + " If the two have nothing to do with each other, give the class @JsonIgnoreProperties with the unknown one")
                            .formatted(unknown, type.getName(), missing));
        }
    }

    RenamedProperties() {
        super("rowcall-renamed-properties");
        setDeserializerModifier(new Modifier());
    }

    @Override
    public void setupModule(SetupContext context) {
        super.setupModule(context);
        context.addHandler(new DeserializationProblemHandler() {
            @Override
            public boolean handleUnknownProperty(
                    DeserializationContext reading,
                    JsonParser parser,
                    ValueDeserializer<?> deserializer,
                    Object bean,
                    String name) {
                if (reading.getAttribute(Unknown.class) instanceof Unknown unknown) {
                    unknown.names.add(name);
                }
                parser.skipChildren();
                return true;
            }
        });
    }

    /** Of the object that is being read. */
    private static final class Unknown {
        final Set<String> names = new TreeSet<>();
    }

    private static final class Modifier extends ValueDeserializerModifier {

        private static final long serialVersionUID = 1L;

        @Override
        public ValueDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> deserializer) {
            if (!(deserializer instanceof BeanDeserializerBase)) {
                return deserializer;
            }
            Set<String> ofTheClass = config
                    .classIntrospectorInstance()
                    .introspectForSerialization(bean.getType(), bean.getClassInfo())
                    .findProperties()
                    .stream()
                    .map(BeanPropertyDefinition::getName)
                    .collect(Collectors.toSet());
            return new Checking(deserializer, ofTheClass);
        }
    }

    private static final class Checking extends DelegatingDeserializer {

        /** Also those that are only written, which are no sign of a change. */
        private final Set<String> ofTheClass;

        Checking(ValueDeserializer<?> bean, Set<String> ofTheClass) {
            super(bean);
            this.ofTheClass = ofTheClass;
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> bean) {
            return new Checking(bean, ofTheClass);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            if (!parser.hasToken(JsonToken.START_OBJECT) && !parser.hasToken(JsonToken.PROPERTY_NAME)) {
                return super.deserialize(parser, context);
            }
            TokenBuffer object = context.bufferForInputBuffering(parser).deserialize(parser, context);
            Object outer = context.getAttribute(Unknown.class);
            Unknown unknown = new Unknown();
            context.setAttribute(Unknown.class, unknown);
            Object value = super.deserialize(object.asParserOnFirstToken(context), context);
            context.setAttribute(Unknown.class, outer);

            Set<String> taken = namesIn(object.asParserOnFirstToken(context));
            taken.removeAll(unknown.names);
            unknown.names.removeAll(ofTheClass);
            List<String> missing = missing(taken, context.getConfig());
            if (!unknown.names.isEmpty() && !missing.isEmpty()) {
                throw new Found(handledType(), unknown.names, missing);
            }
            return value;
        }

        private List<String> missing(Set<String> taken, DeserializationConfig config) {
            List<String> missing = new ArrayList<>();
            if (getDelegatee() instanceof BeanDeserializerBase bean) {
                bean.properties().forEachRemaining(property -> {
                    if (namesOf(property, config)
                            .noneMatch(name -> taken.stream().anyMatch(name::equalsIgnoreCase))) {
                        missing.add(property.getName());
                    }
                });
            }
            return missing;
        }

        private static Stream<String> namesOf(SettableBeanProperty property, DeserializationConfig config) {
            return Stream.concat(
                    Stream.of(property.getName()),
                    property.findAliases(config).stream().map(PropertyName::getSimpleName));
        }

        private static Set<String> namesIn(JsonParser object) {
            Set<String> names = new HashSet<>();
            while (object.nextToken() == JsonToken.PROPERTY_NAME) {
                names.add(object.currentName());
                object.nextToken();
                object.skipChildren();
            }
            return names;
        }
    }
}
