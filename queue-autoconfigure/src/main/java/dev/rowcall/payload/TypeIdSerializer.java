package dev.rowcall.payload;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.util.NameTransformer;

/**
 * Writes a {@code @JsonTypeInfo} class with its type id everywhere. Jackson goes by the declared type, and so leaves the id
 * out wherever erasure has made that {@code Object}: in a list, a map or a generic envelope.
 */
final class TypeIdSerializer extends ValueSerializer<Object> {
    private final ValueSerializer<Object> plain;
    private volatile @Nullable TypeSerializer typeIds;

    @SuppressWarnings("unchecked")
    TypeIdSerializer(ValueSerializer<?> plain) {
        this.plain = (ValueSerializer<Object>) plain;
    }

    @Override
    public void serialize(Object value, JsonGenerator json, SerializationContext context) {
        TypeSerializer ids = typeIds;
        if (ids == null) {
            ids = context.findTypeSerializer(context.constructType(value.getClass()));
            typeIds = ids;
        }
        if (ids == null) {
            plain.serialize(value, json, context);
        } else {
            plain.serializeWithType(value, json, context, ids);
        }
    }

    @Override
    public void serializeWithType(Object value, JsonGenerator json, SerializationContext context, TypeSerializer ids) {
        plain.serializeWithType(value, json, context, ids);
    }

    @Override
    public void resolve(SerializationContext context) {
        plain.resolve(context);
    }

    /** A property with a {@code @JsonTypeInfo} of its own has the last word. */
    @Override
    public ValueSerializer<?> createContextual(SerializationContext context, @Nullable BeanProperty property) {
        ValueSerializer<?> contextual = plain.createContextual(context, property);
        boolean decided = property != null
                && property.getMember() != null
                && context.getAnnotationIntrospector()
                                .findPolymorphicTypeInfo(context.getConfig(), property.getMember())
                        != null;
        return decided ? contextual : new TypeIdSerializer(contextual);
    }

    @Override
    public ValueSerializer<Object> unwrappingSerializer(NameTransformer names) {
        return plain.unwrappingSerializer(names);
    }

    @Override
    public boolean usesObjectId() {
        return plain.usesObjectId();
    }

    @Override
    public boolean isEmpty(SerializationContext context, Object value) {
        return plain.isEmpty(context, value);
    }
}
