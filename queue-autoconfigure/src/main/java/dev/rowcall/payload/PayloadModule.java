package dev.rowcall.payload;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.lang.reflect.Modifier;
import java.time.ZonedDateTime;
import java.util.EventObject;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.core.ResolvableTypeProvider;
import org.springframework.util.StringUtils;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedField;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.introspect.PotentialCreator;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.ser.bean.BeanSerializerBase;

/** What Jackson needs, beyond its settings, so that a payload arrives as it was enqueued. */
final class PayloadModule extends SimpleModule {
    private static final long serialVersionUID = 1L;

    private final transient Beans beans;

    PayloadModule(Beans beans) {
        super("rowcall");
        this.beans = beans;
        // Which keeps the order that the elements had.
        addAbstractTypeMapping(Set.class, LinkedHashSet.class);
        setMixInAnnotation(ResolvableTypeProvider.class, GenericEvent.class);
        setMixInAnnotation(EventObject.class, EventWithSource.class);
    }

    @Override
    public void setupModule(SetupContext context) {
        super.setupModule(context);
        context.appendAnnotationIntrospector(new FinalFields());
        context.addSerializerModifier(new Serializers(beans));
        context.appendAnnotationIntrospector(new GeneratedConstructors());
        context.addHandler(new ZonedAsPlainTime());
    }

    private interface GenericEvent {
        @JsonIgnore
        @SuppressWarnings("unused")
        ResolvableType getResolvableType();
    }

    /** Its source is mostly the bean that has published it. */
    @JsonIgnoreProperties("source")
    private interface EventWithSource {}

    private static final class Serializers extends ValueSerializerModifier {
        private static final long serialVersionUID = 1L;

        private final transient Beans beans;

        Serializers(Beans beans) {
            this.beans = beans;
        }

        @Override
        public ValueSerializer<?> modifySerializer(
                SerializationConfig config, BeanDescription.Supplier bean, ValueSerializer<?> serializer) {
            if (!(serializer instanceof BeanSerializerBase)) {
                return serializer;
            }
            beans.learn(config, bean.getClassInfo());
            return withTypeId(config, bean, serializer);
        }

        @Override
        public ValueSerializer<?> modifyEnumSerializer(
                SerializationConfig config,
                JavaType type,
                BeanDescription.Supplier bean,
                ValueSerializer<?> serializer) {
            return withTypeId(config, bean, serializer);
        }

        private static ValueSerializer<?> withTypeId(
                SerializationConfig config, BeanDescription.Supplier bean, ValueSerializer<?> serializer) {
            return config.getAnnotationIntrospector().findPolymorphicTypeInfo(config, bean.getClassInfo()) == null
                    ? serializer
                    : new TypeIdSerializer(serializer);
        }
    }

    /** Reads the constructors that Lombok and Kotlin write. */
    private static final class GeneratedConstructors extends NopAnnotationIntrospector {
        private static final long serialVersionUID = 1L;

        /** Jackson uses a class's only constructor if it is public, which {@code @Builder}'s is not. */
        @Override
        public @Nullable PotentialCreator findPreferredCreator(
                MapperConfig<?> config,
                AnnotatedClass type,
                List<PotentialCreator> constructors,
                List<PotentialCreator> factories,
                Optional<PotentialCreator> withoutParameters) {
            boolean hidden = withoutParameters.isEmpty()
                    && constructors.size() == 1
                    && !constructors.get(0).creator().isPublic()
                    && !type.getRawType().isRecord();
            // With one parameter, Jackson may use it for a bare value.
            return hidden
                            && constructors.get(0).paramCount() > 1
                            && constructors.get(0).introspectParamNames(config).hasNameOrInjectForAllParams(config)
                    ? constructors.get(0)
                    : null;
        }

        /** A flag {@code isPaid} is written as {@code paid}, while its parameter keeps the prefix. */
        @Override
        public @Nullable List<PropertyName> findPropertyAliases(MapperConfig<?> config, Annotated member) {
            String name = member instanceof AnnotatedParameter parameter
                    ? config.getAnnotationIntrospector().findImplicitPropertyName(config, parameter)
                    : null;
            return name != null && name.matches("is\\p{Lu}.*")
                    ? List.of(PropertyName.construct(StringUtils.uncapitalize(name.substring(2))))
                    : null;
        }
    }

    /** JSON's null leaves a final field with what its class has put there. */
    private static final class FinalFields extends NopAnnotationIntrospector {
        private static final long serialVersionUID = 1L;

        @Override
        public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated member) {
            return member instanceof AnnotatedField field
                            && Modifier.isFinal(field.getModifiers())
                            && !field.getDeclaringClass().isRecord()
                    ? JsonSetter.Value.forValueNulls(Nulls.SKIP)
                    : JsonSetter.Value.empty();
        }
    }

    /** A listener may declare a type with no zone, such as {@code Instant}, for what was enqueued with one. */
    private static final class ZonedAsPlainTime extends DeserializationProblemHandler {
        private static final Pattern ZONED = Pattern.compile("(\\d{4}-\\d\\d-\\d\\dT[^\\[]+)\\[[^\\[]+]");

        @Override
        public Object handleWeirdStringValue(
                DeserializationContext context, Class<?> type, String text, String failure) {
            Matcher zoned = ZONED.matcher(text);
            return zoned.matches() && type != ZonedDateTime.class
                    ? context.readTreeAsValue(context.getNodeFactory().stringNode(zoned.group(1)), type)
                    : NOT_HANDLED;
        }
    }
}
