package dev.rowcall.application;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** An application's own entity, whose name Rowcall must leave to it. */
@Entity
@Table(name = "magazine")
public class Newsletter {

    @Id
    @GeneratedValue
    Long id;

    String issueTitle = "Winter";
}
