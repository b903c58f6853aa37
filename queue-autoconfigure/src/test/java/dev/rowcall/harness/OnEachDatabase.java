package dev.rowcall.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestInstancePostProcessor;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Puts a method of a {@link SteppedTest} in the conformance suite, since it rests on statements or locks that databases may differ in. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@Tag("conformance")
@ExtendWith(OnEachDatabase.Products.class)
public @interface OnEachDatabase {

    /** One run for each product. */
    final class Products implements TestTemplateInvocationContextProvider {

        @Override
        public boolean supportsTestTemplate(ExtensionContext context) {
            return true;
        }

        @Override
        public Stream<Run> provideTestTemplateInvocationContexts(ExtensionContext context) {
            return Product.servers().map(Run::new);
        }
    }

    /** Tells the test its product. */
    record Run(Product product) implements TestTemplateInvocationContext, TestInstancePostProcessor {

        @Override
        public String getDisplayName(int index) {
            return product.name();
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public void postProcessTestInstance(Object test, ExtensionContext context) {
            ((SteppedTest) test).product = product;
        }

        @Override
        public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
            return ExtensionContextScope.TEST_METHOD;
        }
    }
}
