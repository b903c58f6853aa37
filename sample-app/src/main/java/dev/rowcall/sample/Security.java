package dev.rowcall.sample;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpMethod;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;

/** One user, from {@code spring.security.user.*}: HTTP Basic for programs and a form for pages. */
@Configuration(proxyBeanMethods = false)
class Security {
    static final String ADMIN = "ROWCALL_ADMIN";

    @Bean
    @Order(1)
    SecurityFilterChain programs(HttpSecurity http) {
        return http.securityMatcher("/api/**", "/actuator/**")
                .authorizeHttpRequests(requests -> requests.requestMatchers("/actuator/health/**")
                        .permitAll()
                        .requestMatchers("/actuator/**")
                        .hasRole(ADMIN)
                        .anyRequest()
                        .authenticated())
                .httpBasic(Customizer.withDefaults())
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                // A browser remembers a Basic login, and names the page's origin when it posts. Programs do neither.
                .csrf(csrf -> csrf.ignoringRequestMatchers(request -> request.getHeader("Origin") == null))
                .build();
    }

    @Bean
    SecurityFilterChain pages(HttpSecurity http) {
        return http.authorizeHttpRequests(requests -> requests.requestMatchers("/sample.*", "/webjars/**")
                        .permitAll()
                        .requestMatchers(HttpMethod.POST, "/orders/**")
                        .hasRole(ADMIN)
                        .anyRequest()
                        .authenticated())
                .formLogin(Customizer.withDefaults())
                .build();
    }
}
