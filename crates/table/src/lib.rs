//! One poker night: seats, ledger, undo, journal and replication.
