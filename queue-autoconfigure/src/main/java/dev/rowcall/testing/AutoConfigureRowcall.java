package dev.rowcall.testing;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.test.context.TestPropertySource;

/**
 * For a test class with {@code @SpringBootTest}, or a slice such as {@code @DataJpaTest}. It sets Rowcall up with no
 * work in the background, and adds a {@link TestJobQueue} bean by which the test runs jobs itself.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ImportAutoConfiguration
@TestPropertySource(properties = {"rowcall.worker.enabled=false", "rowcall.notifications.enabled=false"})
public @interface AutoConfigureRowcall {}
