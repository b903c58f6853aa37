package dev.rowcall.sample;

import dev.rowcall.JobQueue;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class JobPages {

    private final JobQueue jobs;

    JobPages(JobQueue jobs) {
        this.jobs = jobs;
    }

    @PostMapping("/jobs")
    String enqueue(@RequestParam String number, @RequestParam(defaultValue = "false") boolean failFirst) {
        return "redirect:/rowcall/jobs/"
                + jobs.enqueue(
                        Invoices.QUEUE,
                        new Invoices.Invoice(WholeNumbers.parse("invoice number", number, 999_999_999), failFirst));
    }
}
