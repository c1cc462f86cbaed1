<adaptive-icon xmlns:android="http://schemas.android.com/apk/res/android">
    <background android:drawable="@color/felt" />
    <foreground android:drawable="@drawable/chip" />
</adaptive-icon>
