package dev.rowcall.sample;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.ServletWebRequest;
import org.springframework.web.context.request.WebRequest;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;

/** Answers a program with a problem detail, and leaves a person's error to the page {@code error.html}. */
@ControllerAdvice
class ErrorResponses extends ResponseEntityExceptionHandler {

    @ExceptionHandler
    @Nullable
    ResponseEntity<Object> refuse(IllegalArgumentException badInput, WebRequest request) {
        return handleExceptionInternal(
                badInput,
                ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, badInput.getMessage()),
                new HttpHeaders(),
                HttpStatus.BAD_REQUEST,
                request);
    }

    @Override
    protected @Nullable ResponseEntity<Object> handleExceptionInternal(
            Exception error, @Nullable Object body, HttpHeaders headers, HttpStatusCode status, WebRequest request) {
        ServletWebRequest servlet = (ServletWebRequest) request;
        HttpServletResponse response = servlet.getResponse();
        if (response == null || servlet.getRequest().getServletPath().matches("/(api|actuator)(/.*)?")) {
            return super.handleExceptionInternal(error, body, headers, status, request);
        }
        try {
            Optional.ofNullable(error instanceof ErrorResponse described ? described.getBody() : body)
                    .flatMap(known -> known instanceof ProblemDetail problem
                            ? Optional.ofNullable(problem.getDetail())
                            : Optional.empty())
                    .ifPresent(reason -> request.setAttribute("reason", reason, RequestAttributes.SCOPE_REQUEST));
            response.sendError(status.value());
            return null;
        } catch (IOException gone) {
            throw new UncheckedIOException(gone);
        }
    }
}
