package dev.rowcall.payload;

import java.lang.reflect.Type;
import java.util.StringJoiner;
import org.springframework.util.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.jsonFormatVisitors.JsonFormatVisitorWrapper;
import tools.jackson.databind.jsonFormatVisitors.JsonObjectFormatVisitor;

/** Tells an operator what JSON a type takes, as in {@code Payment {"card": String}}. */
final class Outlines {
    private static final int LONGEST = 500;

    private Outlines() {}

    static String of(JsonMapper mapper, Type type) {
        StringJoiner properties = new StringJoiner(", ", " {", "}").setEmptyValue("");
        JsonObjectFormatVisitor adding = new JsonObjectFormatVisitor.Base(null) {
            @Override
            public void property(BeanProperty property) {
                properties.add("\"" + property.getName() + "\": " + nameOf(property.getType()));
            }

            @Override
            public void optionalProperty(BeanProperty property) {
                property(property);
            }
        };
        JavaType root = mapper.constructType(type);
        try {
            mapper.acceptJsonFormatVisitor(root, new JsonFormatVisitorWrapper.Base() {
                @Override
                public JsonObjectFormatVisitor expectObjectFormat(JavaType object) {
                    return adding;
                }
            });
        } catch (JacksonException onlyReadable) {
            return nameOf(root);
        }
        return StringUtils.truncate(nameOf(root) + properties, LONGEST);
    }

    private static String nameOf(JavaType type) {
        return type.toCanonical().replaceAll("[\\w.$]+[.$]", "");
    }
}
